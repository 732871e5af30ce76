#include "gamesolve/formats/notations/othello_grammar.hpp"

#include "gamesolve/formats/text/grammar_parts.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::othello {
namespace {

using namespace detail::grammar_parts;

const auto comment_mark = lit('%') | '#';
const auto sign = lit('+') | '-';

const auto letter_a = lit('a') | 'A';
const auto letter_s = lit('s') | 'S';
const auto pass = ((lit('p') | 'P') >> ((letter_a >> -(letter_s >> letter_s)) | letter_s)) | "--";
const auto square = letter >> +digit;
const auto move = square | pass;
const auto move_number = +digit >> +lit('.') >> !digit;
const auto gap = *(list_mark | move_number);

}  // namespace

std::vector<std::string_view> parse_transcript(std::string_view text) {
  std::vector<std::string_view> moves;
  const auto add = [&](const auto& context) {
    if (moves.size() <= detail::max_items) moves.push_back(matched(context));
  };
  length_taken(text, *(gap >> x3::raw[move][add]) >> gap >> x3::raw[+(any - list_mark)][add]);
  return moves;
}

bool begins_with_move(std::string_view text) {
  // `b1` could also begin a board of letters and digits, but nobody writes one so.
  return length_taken(text, gap >> (square | (pass - "--"))).has_value();
}

std::size_t position_length(std::string_view line) {
  const auto scored_move = move >> *blank >> ':';
  // Rows of digits are longer than any score.
  const auto score = -sign >> digit >> -digit >> !(digit | letter);
  const auto label = (*blank >> (comment_mark | ';' | (',' >> *blank >> score))) |
                     (+blank >> (scored_move | (score - move_number)));
  const auto up_to_label = *(!label >> (+blank | any));
  if (begins_with_move(line)) {
    return length_taken(line, *(gap >> !scored_move >> move) >> up_to_label).value_or(0);
  }
  // Whatever follows a whole board and its side is a label.
  const auto squares = x3::repeat(16, x3::inf)[any - list_mark - comment_mark];
  const auto with_side = *blank >> squares >> +blank >> +(letter | '*') >> &(list_mark | x3::eoi);
  return length_taken(line, with_side | up_to_label).value_or(0);
}

std::optional<std::vector<ScoredMove>> parse_label(std::string_view label) {
  std::vector<ScoredMove> scored;
  std::string_view name;
  const auto note = [&](const auto& context) { name = matched(context); };
  const auto add = [&](const auto& context) { scored.push_back({name, x3::_attr(context)}); };
  const auto score = x3::int_parser<int, 10, 1, 2>()[add] >> -('.' >> +lit('0')) >>
                     &(list_mark | comment_mark | x3::eoi);
  const auto scored_move = x3::raw[move][note] >> *blank >> ':' >> *blank >> score;
  const auto grammar = *list_mark >> (score | *(scored_move >> *list_mark)) >> *list_mark >>
                       (comment_mark | x3::eoi);
  if (!length_taken(label, grammar)) return std::nullopt;
  return scored;
}

}  // namespace gamesolve::othello
