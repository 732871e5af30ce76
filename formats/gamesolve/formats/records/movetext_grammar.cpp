#include "gamesolve/formats/records/movetext_grammar.hpp"

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/grammar_parts.hpp"

namespace gamesolve::detail {
namespace {

using namespace grammar_parts;
using x3::char_;
using Kind = MovetextItem::Kind;

const auto space = char_(" \t\n\v\f\r\x1A");
const auto indent = *char_(" \t");
const auto rest_of_line = *~char_('\n');
const auto word_character = ~char_(" \t\n\v\f\r\x1A{}()[];,$!?");
const auto word_end = !word_character;
const auto dash = rule("dash", lit('-') | "\u2013" | "\u2014" | "\u2212" | "\u2011");

const auto tag_name = rule("tag name", +~char_(" \t\n\"[]{},"));
const auto tag_start = rule("tag start", '[' >> *space >> tag_name >> *space >> '"');
const auto tag_end = rule("tag end", '"' >> *space >> ']');
const auto escaped_value = rule("value", *(('\\' >> char_("\\\"")) | ~char_("\"\n")) >> &tag_end);
// Programs that escape nothing write `"C:\"` and `"the "Immortal" game"`.
const auto bare_value = rule("bare value", *(~char_('\n') - tag_end) >> &tag_end);

// A comment that is left open must not swallow the games after it.
const auto comment = rule("comment", '{' >> *(~char_("}\n") | (lit('\n') - "\n[Event \"")));
const auto dots = +(lit('.') | "\u2026");
const auto number = rule("move number", (+digit >> indent >> dots) | dots);
const auto bare_number = rule(
    "bare move number", char_('1', '9') >> *digit >> +space >> !(x3::eoi | (+digit >> word_end)));

const auto half = lit("1/2") | "\u00bd";
const auto to = dash | ':';
const auto result = rule("result", (lit('*') | (half >> to >> half) | ('1' >> to >> char_("01")) |
                                    ('0' >> to >> char_("12")) | ('2' >> to >> '0')) >>
                                       word_end);
const auto disc_count = rule("disc count", +digit >> to >> +digit >> word_end);

const auto strength = rule("strength", +char_("!?"));
const auto symbol = rule("symbol", lit("\u00b1") | "\u2213" | "\u221e" | "\u2a72" | "\u2a71");
const auto advantage =
    rule("advantage", (lit("+/-") | "-/+" | "+/=" | "=/+" | "+-" | "-+" | "+=") >> word_end);
const auto assessment =
    rule("assessment", !lit("--") >> (+char_("+=/#~-") | "e.p." | "E.P." | "ep" | 'N') >> word_end);

// The first set is only for speed: none of its characters can begin what ends a move.
const auto chess_move =
    rule("chess move", any >> *(char_("a-zA-Z3-9") | ('(' >> char_("QRBN") >> ')') |
                                (word_character - (result | symbol | advantage))));
const auto usual_number = +digit >> '.' >> &lit(' ');
const auto usual_move = char_("a-hKQRBN") >> +char_("a-hx1-8") >> &(lit(' ') | '\n');
const auto square = digit >> -digit;
const auto draughts_move =
    rule("draughts move", square >> +(*space >> (dash | char_("xX:")) >> *space >> square) >>
                              *(word_character - '%'));
const auto setup_command = rule("setup command", '/' >> +~char_("/\n") >> '/');

const auto any_move =
    (-char_("KQRBN") >> -char_("a-h1-8") >> -lit('x') >> char_("a-h") >> char_("1-8") >> !letter) |
    (square >> char_("x-") >> square >> (space | x3::eoi));
const auto board = x3::repeat(7)[+~char_("/\n") >> '/'];
const auto title_line =
    rule("title line", (char_("%#") | !(indent >> (char_("[{/") | number | any_move | board))) >>
                           rest_of_line >> '\n');
const auto title = rule("title", *title_line >> &(indent >> (tag_start | "1." | '{' | '/')));

}  // namespace

template <class Parser>
bool MovetextScanner::take(const Parser& parser) {
  const std::optional<std::size_t> length = length_taken(rest_, parser);
  if (!length) return false;
  taken_ = {rest_.data(), *length};
  rest_.remove_prefix(*length);
  return true;
}

std::string_view MovetextScanner::take_title() {
  return take(title) ? taken_ : std::string_view();
}

MovetextItem MovetextScanner::next() {
  const auto is_gap = [&](char c) {
    return c == ' ' || (c >= '\t' && c <= '\r') || c == '\x1A' || c == ',' ||
           (c == ';' && semicolons_divide_);
  };
  while (!rest_.empty() && is_gap(rest_[0])) rest_.remove_prefix(1);
  const char* const begin = rest_.data();
  if (rest_.empty()) return {Kind::end, begin};
  const bool starts_line = begin == start_ || begin[-1] == '\n';
  const char first = *begin;
  if (first == ';' || (first == '%' && style_ == MovetextStyle::draughts) ||
      (starts_line && (first == '%' || first == '#'))) {
    take(rest_of_line);
    return {Kind::comment, begin, taken_.substr(1)};
  }
  switch (first) {
    case '[':
      return take_tag();
    case '{': {
      take(comment);
      const std::string_view text = taken_.substr(1);
      if (take(lit('}'))) return {Kind::comment, begin, text};
      return {Kind::fault, begin, "this comment is never closed"};
    }
    case '(':
      if (take('(' >> strength >> ')'))
        return {Kind::glyph, begin, taken_.substr(1, taken_.size() - 2)};
      take(any);
      return {Kind::open, begin, taken_};
    case ')':
      take(any);
      return {Kind::close, begin, taken_};
    case '!':
    case '?':
    case '$':
    case '}':
    case ']':
      if (take(strength | ('$' >> +digit))) return {Kind::glyph, begin, taken_};
      take(any);
      return {Kind::fault, begin,
              first == '$'   ? "unexpected '$'"
              : first == '}' ? "unexpected '}'"
                             : "unexpected ']'"};
    default:
      return take_word();
  }
}

MovetextItem MovetextScanner::take_tag() {
  const char* const begin = rest_.data();
  if (take('[' >> *space) && take(tag_name)) {
    const std::string_view name = taken_;
    if (take(*space >> '"') && take(escaped_value | bare_value)) {
      const std::string_view value = taken_;
      take(tag_end);
      return {Kind::tag, begin, name, value};
    }
  }
  take(rest_of_line);
  return {Kind::fault, begin, "a tag is written [Name \"value\"]"};
}

MovetextItem MovetextScanner::take_word() {
  const char* const begin = rest_.data();
  const auto found = [&](Kind kind) { return MovetextItem{kind, begin, taken_}; };
  if (style_ == MovetextStyle::plain) {
    if (take(+digit >> dots >> !digit >> &(*space >> any))) return found(Kind::number);
    take(+word_character);
    return found(Kind::move);
  }
  // Most words of a large file are one of these two.
  if (take(usual_number)) return found(Kind::number);
  if (take(usual_move)) return found(Kind::move);
  const bool is_draughts = style_ == MovetextStyle::draughts;
  if (!is_letter(*begin) || *begin == 'N' || to_lower(*begin) == 'e') {
    if (take(number)) return found(Kind::number);
    if (take(result) || (style_ == MovetextStyle::othello && take(disc_count)))
      return found(Kind::result);
    if (is_draughts && take(draughts_move)) return found(Kind::move);
    if (take(bare_number)) return found(Kind::number);
    if (take(symbol | advantage | assessment)) return found(Kind::glyph);
    if (is_draughts && take(setup_command))
      return {Kind::setup, begin, taken_.substr(1, taken_.size() - 2)};
  }
  if (is_draughts) {
    take(+word_character);
  } else {
    take(chess_move);
  }
  return found(Kind::move);
}

bool starts_tag(std::string_view line) {
  return length_taken(line, indent >> tag_start).has_value();
}

}  // namespace gamesolve::detail
