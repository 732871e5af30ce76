#include "gamesolve/formats/notations/pgn.hpp"

#include <algorithm>
#include <boost/spirit/home/x3.hpp>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

namespace x3 = boost::spirit::x3;
using x3::char_;
using x3::lit;

namespace grammar {

const auto blank = char_(" \t\n\v\f\r");
const auto digit = char_('0', '9');
const auto rest_of_line = *~char_('\n');
const auto word_character = ~char_(" \t\n\v\f\r{}()[];,$");
const auto comment = ('{' >> *~char_('}') >> '}') | (';' >> rest_of_line);
const auto comment_line = char_("%#") >> rest_of_line;
const auto glyph = '$' >> +digit;
const auto dots = +(lit('.') | "\xE2\x80\xA6");
const auto move_number = (+digit >> *char_(" \t") >> dots) | dots;
const auto half = lit("1/2") | "\xC2\xBD";
const auto dash = lit('-') | "\xE2\x80\x93" | ':';
const auto result = (lit('*') | (half >> dash >> half) | ('1' >> dash >> char_("01")) |
                     ('0' >> dash >> char_("12")) | ('2' >> dash >> '0')) >>
                    !word_character;
const auto assessment = +(char_("!?+=/#~-") | "\xC2\xB1" | "\xE2\x88\x93" | "\xE2\x88\x9E" |
                          "\xE2\xA9\xB2" | "\xE2\xA9\xB1");
const auto annotation = !lit("--") >> (assessment | "e.p." | "E.P." | "ep" | 'N') >>
                        !word_character;
const auto tag_name = +~char_(" \t\n\"[]{},");
const auto tag_end = '"' >> *blank >> ']';
// A quote that was not escaped does not end the value unless the bracket follows.
const auto tag_value = *((lit("\\\"") >> &(*~char_("\"\n") >> '"')) | (~char_('\n') - tag_end));
const auto tag_start = '[' >> *blank >> tag_name >> *blank >> '"';

}  // namespace grammar

/// Takes the text apart one item at a time. Variations are counted, not recursed into.
class Reader {
 public:
  Reader(std::string_view text, Place start, PgnGame& game)
      : text_(text), at_(text.data()), locator_(text, start), game_(game) {}

  /// A title is whatever stands above the first tag or the first move's number. A mistyped tag
  /// or a FEN is none, since the game would begin elsewhere without it.
  void skip_title() {
    using namespace grammar;
    const auto indent = *char_(" \t");
    const auto board = x3::repeat(7)[+~char_("/\n") >> '/'];
    const auto other_line =
        comment_line | (!(indent >> (lit('[') | move_number | '{' | board)) >> rest_of_line);
    take(*(other_line >> '\n') >> &(indent >> (tag_start | "1.")));
  }

  /// Among moves alone, people divide by semicolons, and what followed one must not be lost.
  void divide_by_semicolons() { semicolons_divide_ = true; }

  Result<void> read() {
    while (take(*grammar::blank), at_ != end()) {
      if (auto item = read_item(); !item) return item;
    }
    if (depth_ > 0) return Error{"this variation is never closed", variation_};
    return {};
  }

 private:
  const char* end() const { return text_.data() + text_.size(); }
  Error error(std::string message) { return {std::move(message), locator_.place(at_)}; }

  /// Moves past a match and keeps it in `taken_`.
  template <class Parser>
  bool take(const Parser& parser) {
    const char* after = at_;
    if (!x3::parse(after, end(), parser)) return false;
    taken_ = {std::exchange(at_, after), after};
    return true;
  }

  Result<void> read_item() {
    using namespace grammar;
    const bool starts_line = at_ == text_.data() || at_[-1] == '\n';
    if (semicolons_divide_ && take(lit(';'))) return {};
    if ((starts_line && take(comment_line)) || take(comment | glyph | ',')) return {};
    if (*at_ == '{') return error("this comment is never closed");
    if (*at_ == '(' || *at_ == ')') return read_bracket();
    if (depth_ == 0 && *at_ == '[' && (ended_ || !game_.moves.empty())) {
      return error("a second game begins here; give each game a file of its own");
    }
    if (depth_ == 0 && ended_) return error("only {comments} may follow the game's result");
    if (*at_ == '[') return read_tag();
    if (take(result)) {
      ended_ = depth_ == 0;
      return {};
    }
    if (take(move_number | annotation)) return {};
    if (!take(+word_character)) return error("unexpected " + in_quotes({at_, 1}));
    if (depth_ > 0) return {};
    if (game_.moves.size() == max_items) return too_many("moves", locator_.place(at_));
    game_.moves.push_back(locator_.token(taken_.substr(0, taken_.find_last_not_of("!?") + 1)));
    return {};
  }

  Result<void> read_bracket() {
    if (*at_ == ')' && depth_ == 0) return error("this ')' closes no variation");
    if (*at_ == '(' && depth_ == max_nesting) return error("variations may nest at most 64 deep");
    if (depth_ == 0) variation_ = locator_.place(at_);
    depth_ += *at_++ == '(' ? 1 : -1;
    return {};
  }

  Result<void> read_tag() {
    using namespace grammar;
    constexpr std::size_t most_tags = 1000;
    const Place start = locator_.place(at_);
    const Error malformed{"a tag is written [Name \"value\"]", start};
    if (!take('[' >> *blank) || !take(tag_name)) return malformed;
    const std::string name = lowercase(taken_);
    if (!take(*blank >> '"') || !take(tag_value)) return malformed;
    const Token value = locator_.token(taken_);
    if (!take(tag_end)) return malformed;
    if (++tags_read_ > most_tags) return too_many("tags", start, most_tags);
    const auto [kept, is_new] = game_.tags.emplace(name, value);
    if (!is_new && name == "fen" && kept->second != value) {
      return Error{"a second FEN tag; give each game a file of its own", start};
    }
    return {};
  }

  std::string_view text_;
  const char* at_;
  std::string_view taken_;
  Locator locator_;
  PgnGame& game_;
  std::size_t tags_read_ = 0;
  int depth_ = 0;
  Place variation_;  ///< where the outermost open one began
  bool ended_ = false;
  bool semicolons_divide_ = false;
};

}  // namespace

Result<void> read_pgn(std::string_view text, PgnGame& game) {
  Reader reader(text, {1, 1}, game);
  reader.skip_title();
  return reader.read();
}

Result<std::vector<Token>> read_pgn_moves(const Token& text) {
  PgnGame game;
  Reader reader(text.text, text.place, game);
  reader.divide_by_semicolons();
  if (const auto done = reader.read(); !done) return done.error();
  if (!game.tags.empty()) return Error{"only moves belong here, not tags", text.place};
  return std::move(game.moves);
}

}  // namespace gamesolve::detail
