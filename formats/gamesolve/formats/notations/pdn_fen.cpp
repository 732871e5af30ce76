#include "gamesolve/formats/notations/pdn_fen.hpp"

#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/notations/pgn_file.hpp"
#include "gamesolve/formats/text/grammar_parts.hpp"
#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/games/checkers/rules.hpp"

namespace gamesolve::checkers {
namespace {

using namespace detail::grammar_parts;
using x3::char_;

namespace grammar {

const auto blanks = *blank;
const auto colour = char_("BWbw");
const auto king = char_("Kk");
const auto number = +digit;
const auto quote = lit('"') | "\xE2\x80\x9C" | "\xE2\x80\x9D";
const auto dash = lit('-') | "\xE2\x80\x93";
const auto tag_start = '[' >> blanks >> char_("Ff") >> char_("Ee") >> char_("Nn") >> blanks
                       >> quote;
const auto colon = blanks >> ':' >> blanks;
const auto counters = *(colon >> char_("HFhf") >> number);
const auto opening = blanks >> -(tag_start | quote) >> blanks >> char_("BWbw?") >> colon >> colour
                     >> !(letter - king);

}  // namespace grammar

/// Reads a FEN from the start of a text, and stops where it ends.
class FenReader {
 public:
  FenReader(std::string_view text, Place start, Setup& setup)
      : rest_(text), locator_(text, start), setup_(setup) {}

  std::string_view rest() const { return rest_; }
  Error error(std::string message) { return {std::move(message), here()}; }

  Result<void> read() {
    using namespace grammar;
    take(blanks);
    const bool tagged = take(tag_start);
    const bool quoted = tagged || take(quote);
    take(blanks);
    const Token empty{".", here()};
    setup_.rows.assign(board_size.rows, std::vector(board_size.columns, empty));
    if (!take(colour)) return error("a FEN begins with the side to move, B or W");
    setup_.turn = Token{detail::to_lower(taken_[0]) == 'b' ? "black" : "white", empty.place};

    for (char first = 0, lists = 0; lists < 2; ++lists) {
      if (!take(colon)) return error("expected ':' and a list of pieces, as in B:W18,K10:B12,K22");
      const Place place = here();
      if (!take(colour)) return error("a list of pieces begins with its colour, W or B");
      const char man = detail::to_lower(taken_[0]);
      if (std::exchange(first, man) == man) {
        return Error{"a second list for the same colour", place};
      }
      if (auto listed = read_list(man); !listed) return listed;
    }
    take(counters);
    if (take(colon >> char_("Pp") >> &number)) {
      const Place place = here();
      take(number);
      setup_.options.emplace("plies-left", Token{std::string(taken_), place});
    }
    take(blanks >> '.');
    if (quoted && !take(blanks >> quote)) return error("expected the closing quote");
    if (tagged && !take(blanks >> ']')) return error("expected ']'");
    return {};
  }

 private:
  Place here() { return locator_.place(rest_.data()); }

  template <class Parser>
  bool take(const Parser& parser) {
    const std::optional<std::size_t> length = length_taken(rest_, parser);
    if (!length) return false;
    taken_ = rest_.substr(0, *length);
    rest_.remove_prefix(*length);
    return true;
  }

  Result<void> read_list(char man) {
    using namespace grammar;
    while (take(blanks >> &(king | number))) {
      if (auto placed = read_item(man); !placed) return placed;
      if (!take(blanks >> ',')) break;
    }
    return {};
  }

  Result<void> read_item(char man) {
    using namespace grammar;
    const Place place = here();
    const bool is_king = take(king >> blanks);
    const Result<int> first = read_square();
    if (!first) return first.error();
    const bool is_range = take(dash) && (!is_king || take(-king));
    const Result<int> last = is_range ? read_square() : first;
    if (!last) return last.error();
    if (*last < *first) return Error{"a range runs from the lower square to the higher", place};
    for (int square = *first; square <= *last; ++square) {
      const Cell cell = cell_of(square);
      Token& token = setup_.rows[cell.row.index][cell.column.index];
      if (token.text != ".") {
        return Error{"square " + std::to_string(square) + " is given twice", place};
      }
      token = {std::string(1, is_king ? detail::to_upper(man) : man), place};
    }
    return {};
  }

  Result<int> read_square() {
    const Place place = here();
    if (!take(grammar::number)) return error("expected the number of a square");
    const std::optional<int> square = detail::parse_integer(taken_);
    if (square >= 1 && square <= square_count) return *square;
    return Error{"there is no square " + detail::in_quotes(taken_) + "; they run from 1 to 32",
                 place};
  }

  std::string_view rest_;
  std::string_view taken_;
  detail::Locator locator_;
  Setup& setup_;
};

}  // namespace

bool starts_like_fen(std::string_view text) {
  return length_taken(text, grammar::opening).has_value();
}

std::size_t fen_length(std::string_view text) {
  Setup unused;
  FenReader reader(text, {}, unused);
  return reader.read() ? text.size() - reader.rest().size() : 0;
}

Result<void> read_fen(const Token& fen, Setup& setup) {
  const std::optional<Token> stated = setup.turn;
  FenReader reader(fen.text, fen.place, setup);
  if (auto read = reader.read(); !read) return read;
  if (const std::string_view rest = detail::trim(reader.rest()); !rest.empty()) {
    return reader.error("unexpected " + detail::in_quotes(rest) + " after the FEN");
  }
  if (stated && !detail::same_letters(stated->text, setup.turn->text) &&
      !detail::same_letters(stated->text, setup.turn->text.substr(0, 1))) {
    return Error{"the FEN says that " + setup.turn->text + " is to move", stated->place};
  }
  return {};
}

std::string write_fen(const Position& position) {
  const Setup setup = position.setup();
  std::string fen = position.turn() == Player::first ? "B" : "W";
  for (const char colour : {'W', 'B'}) {
    fen += {':', colour};
    for (int square = 1; square <= square_count; ++square) {
      const Cell cell = cell_of(square);
      const char symbol = setup.rows[cell.row.index][cell.column.index].text[0];
      if (detail::to_upper(symbol) != colour) continue;
      if (fen.back() != colour) fen += ',';
      if (symbol == colour) fen += 'K';
      fen += std::to_string(square);
    }
  }
  if (detail::counter_can_matter(position)) fen += ":P" + setup.option("plies-left")->text;
  return fen;
}

}  // namespace gamesolve::checkers
