#include "gamesolve/formats/grammar.hpp"

#include <boost/spirit/home/x3.hpp>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text.hpp"

namespace gamesolve::detail {
namespace {

namespace x3 = boost::spirit::x3;
using x3::lit;

// X3's own character classes assert on bytes over 127, and its sets index by a signed char.
const auto any = x3::standard::char_;
const auto digit = x3::standard::char_('0', '9');
const auto letter = x3::standard::char_('a', 'z') | x3::standard::char_('A', 'Z');
const auto blank = lit(' ') | '\t' | '\n';
const auto list_mark = blank | ',' | ';';
const auto box_drawing = lit('\xE2') >> (lit('\x94') | '\x95') >> any;
const auto cell_mark = list_mark | '|' | '"' | ':' | box_drawing;

template <class Context>
std::string_view matched(const Context& context) {
  return {x3::_attr(context).begin(), x3::_attr(context).end()};
}

auto store_in(std::string_view& part) {
  return [&part](const auto& context) { part = matched(context); };
}

template <class Parser>
bool matches(std::string_view text, const Parser& parser) {
  const char* at = text.data();
  return x3::parse(at, text.data() + text.size(), parser);
}

template <class Gap, class Mark>
std::vector<std::string_view> words_between(std::string_view text, const Gap& gap,
                                            const Mark& mark) {
  std::vector<std::string_view> words;
  const auto add = [&](const auto& context) {
    words.push_back(matched(context));
    x3::_pass(context) = words.size() <= max_items;
  };
  matches(text, *(*gap >> x3::raw[+(any - mark)][add]));
  return words;
}

}  // namespace

FileLine parse_file_line(std::string_view line) {
  FileLine parts;
  if (trim(line).empty()) return parts;
  // `Ra8#` and `bm #3` are chess, not comments.
  const auto late_comment = blank >> '#' >> !(-lit('-') >> digit);
  const auto content = x3::raw[&(*blank >> '#') | *(any - late_comment)][store_in(parts.content)];
  matches(line, content >> *blank >> x3::raw[*any][store_in(parts.comment)]);
  parts.content = parts.content.substr(0, parts.content.find_last_not_of(" \t") + 1);

  const auto word = +(letter | '-' | '_');
  const auto key = x3::raw[&letter >> word >> -(' ' >> word)][store_in(parts.key)];
  const auto value = x3::raw[*any][store_in(parts.value)];
  if (!matches(parts.content, *list_mark >> key >> *blank >> (lit(':') | '=') >> *blank >> value)) {
    parts.key = {};
  }
  return parts;
}

std::vector<std::string_view> parse_words(std::string_view text) {
  return words_between(text, blank, blank);
}

std::vector<std::string_view> parse_move_list(std::string_view text) {
  return words_between(text, list_mark | (+digit >> +lit('.') >> !digit), list_mark);
}

std::vector<std::string_view> parse_row(std::string_view row) {
  return words_between(row, cell_mark, cell_mark);
}

bool is_frame_line(std::string_view line) {
  const auto filler = lit('-') | '|' | blank;
  const auto horizontal = lit("\u2500") | "\u2550";
  return matches(line, *(filler | (box_drawing - horizontal)) >> (lit('+') | '=' | horizontal) >>
                           *(filler | '+' | '=' | box_drawing) >> x3::eoi);
}

}  // namespace gamesolve::detail
