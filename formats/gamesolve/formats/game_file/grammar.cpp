#include "gamesolve/formats/game_file/grammar.hpp"

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/grammar_parts.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

using namespace grammar_parts;

const auto box_drawing = lit('\xE2') >> (lit('\x94') | '\x95') >> any;
const auto cell_mark = list_mark | '|' | '"' | ':' | box_drawing;

template <class Gap, class Mark>
std::vector<std::string_view> words_between(std::string_view text, const Gap& gap,
                                            const Mark& mark) {
  std::vector<std::string_view> words;
  const auto add = [&](const auto& context) {
    words.push_back(matched(context));
    x3::_pass(context) = words.size() <= max_items;
  };
  length_taken(text, *(*gap >> x3::raw[+(any - mark)][add]));
  return words;
}

}  // namespace

FileLine parse_file_line(std::string_view line) {
  FileLine parts;
  if (trim(line).empty()) return parts;
  // `Ra8#` and `bm #3` are chess, not comments.
  const auto late_comment = blank >> '#' >> !(-lit('-') >> digit);
  const auto content = into(parts.content, &(*blank >> '#') | *(any - late_comment));
  length_taken(line, content >> *blank >> into(parts.comment, *any));
  parts.content = parts.content.substr(0, parts.content.find_last_not_of(" \t") + 1);

  const auto word = +(letter | '-' | '_');
  const auto key = into(parts.key, &letter >> word >> -(' ' >> word));
  const auto value = into(parts.value, *any);
  if (!length_taken(parts.content,
                    *list_mark >> key >> *blank >> (lit(':') | '=') >> *blank >> value)) {
    parts.key = {};
  }
  return parts;
}

std::vector<std::string_view> parse_words(std::string_view text) {
  return words_between(text, blank, blank);
}

std::vector<std::string_view> parse_move_list(std::string_view text) {
  // Moves may be numbers too, and one with a full stop after it must not be lost.
  const auto number = +digit >> +lit('.') >> !digit;
  const auto move_number = number >> &(*list_mark >> !number >> any);
  if (!length_taken(text, *list_mark >> move_number))
    return words_between(text, list_mark, list_mark);
  return words_between(text, list_mark | move_number, list_mark);
}

std::vector<std::string_view> parse_row(std::string_view row) {
  return words_between(row, cell_mark, cell_mark);
}

bool is_frame_line(std::string_view line) {
  const auto filler = lit('-') | '|' | blank;
  const auto horizontal = lit("\u2500") | "\u2550";
  return length_taken(line, *(filler | (box_drawing - horizontal)) >>
                                (lit('+') | '=' | horizontal) >>
                                *(filler | '+' | '=' | box_drawing) >> x3::eoi)
      .has_value();
}

}  // namespace gamesolve::detail
