#include "gamesolve/formats/notations/connect4.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/cells.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/game_file/move_list.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::connect4 {
namespace {

using namespace detail;
constexpr std::size_t none = std::string_view::npos;
constexpr int most_single_digit_columns = 9;

bool is_wide(const Setup& setup) {
  if (!setup.rows.empty()) return std::ssize(setup.rows.front()) > most_single_digit_columns;
  const Token* option = setup.option("size");
  if (option == nullptr) return false;
  const Result<Size> size = parse_size(*option);
  return size && size->columns > most_single_digit_columns;
}

Result<std::vector<Token>> split_moves(const Token& text, const Setup& setup) {
  const bool run_together = text.text.find(',') == none && !is_wide(setup);
  std::vector<Token> moves;
  moves.reserve(std::min<std::size_t>(text.text.size(), 128));
  if (run_together && text.text.size() < max_items && std::ranges::all_of(text.text, is_digit)) {
    // The usual line of a batch, which has no time for more than this.
    for (Place place = text.place; const char column : text.text) {
      Token& move = moves.emplace_back();
      move.text.push_back(column);
      move.place = place;
      if (place.column > 0) ++place.column;
    }
    return moves;
  }
  Locator locator(text.text, text.place);
  for (std::string_view word : parse_move_list(text.text)) {
    while (!word.empty()) {
      if (moves.size() >= max_items) return too_many("moves", text.place);
      const std::size_t length = run_together && is_digit(word[0]) ? 1 : word.size();
      moves.push_back(locator.token(word.substr(0, length)));
      word.remove_prefix(length);
    }
  }
  return moves;
}

Result<void> read_line(const Token& line, const GameInfo& info, Setup& setup) {
  if (line.text.find('/') != none) return read_common_line(line, info, setup);
  return append_moves(split_moves(line, setup), setup);
}

std::string write_moves(const std::vector<std::string>& moves, const Position& position) {
  return joined(moves, is_wide(position.setup()) ? "," : "");
}

/// Removes the first word and the blanks after it.
std::string_view take_word(std::string_view& text) {
  const auto ends_word = [](char c) { return c == ' ' || c == '\t' || c == ';'; };
  const std::string_view word(text.begin(), std::ranges::find_if(text, ends_word));
  text = trim(text.substr(word.size()));
  return word;
}

bool is_single_column(std::string_view word) {
  constexpr int most_columns = 25;
  const int column =
      word.size() <= 2 && !word.starts_with('+') ? parse_integer(word).value_or(0) : 0;
  return column >= 1 && column <= most_columns;
}

Result<LabelledLine> split_label(std::string_view line) {
  std::string_view rest = trim(line);
  const std::string_view first = take_word(rest);
  std::string_view last = first;
  const auto more = [&] { return !rest.empty() && rest[0] != ';'; };
  while (more() &&
         (last.ends_with(',') || last.ends_with('/') || rest[0] == ',' || rest[0] == '/')) {
    last = take_word(rest);
  }
  std::string_view ahead = rest;
  const std::string_view second = take_word(ahead);
  const std::string_view so_far(first.data(), last.data() + last.size());
  if (so_far.find('/') != none && (same_letters(second, "X") || same_letters(second, "O"))) {
    last = take_word(rest);
  } else if (is_single_column(so_far) && is_single_column(second) &&
             is_single_column(take_word(ahead))) {
    return Error{
        "in a batch a space starts the label, so moves cannot have spaces between them: write "
        "3344 or 3,3,4,4",
        place_after({line.data(), first.data() + first.size()})};
  }
  if (first.empty()) return Error{"this line has a label but no position", {1, 1}};
  return LabelledLine{{first.data(), last.data() + last.size()}, rest};
}

}  // namespace

Notation notation() {
  return {.line_example = "3344",
          .move_example = "4",
          .read_line = read_line,
          .write_moves = write_moves,
          .split_moves = split_moves,
          .split_label = split_label,
          .cell_aliases = {{"R\U0001F534", 'X'},
                           {"Y\U0001F7E1", 'O'},
                           {"\u26aa\u26ab\u2b1c\u2b1b", '.'}},
          .either_may_begin = true};
}

}  // namespace gamesolve::connect4
