#include "gamesolve/formats/notations/mnk.hpp"

#include <algorithm>

#include "gamesolve/formats/game_file/cells.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/game_file/move_list.hpp"
#include "gamesolve/formats/notations/psq.hpp"
#include "gamesolve/formats/notations/sgf.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::mnk {
namespace {

using namespace detail;

std::string write_moves(const std::vector<std::string>& moves, const Position& /*reached*/) {
  return joined(moves, " ");
}

Result<std::vector<Token>> split_moves(const Token& text, const Setup& /*setup*/) {
  return located_moves(text, parse_squares(text.text));
}

/// `o10` could be a row of three cells too.
Result<void> read_line(const Token& line, const GameInfo& info, Setup& setup) {
  Result<std::vector<Token>> moves = split_moves(line, setup);
  const auto is_square = [](const Token& move) { return is_squares(move.text); };
  if (is_rows_line(line.text, info) &&
      !(moves && std::ranges::all_of(*moves, is_square) && !moves->empty()) &&
      !(starts_with_move_number(line.text) && !read_cells(line, info.cells) &&
        line.text.find('/') == std::string::npos)) {
    return read_common_line(line, info, setup);
  }
  return append_moves(std::move(moves), setup);
}

}  // namespace

Notation notation() {
  return {.line_example = "b2 a1",
          .move_example = "c3",
          .read_line = read_line,
          .write_moves = write_moves,
          .split_moves = split_moves,
          .cell_aliases = {{"\u274c\u2716\u2715\u00d7\u26ab\u25cf", 'X'},
                           {"\u2b55\u26aa\u25cb", 'O'},
                           {"\u2b1c\u2b1b\u25fb\u25fd", '.'}},
          .either_may_begin = true};
}

Notation gomoku_notation() {
  Notation gomoku = notation();
  gomoku.line_example = "h8 h9 i9";
  gomoku.move_example = "g7";
  gomoku.formats = {psq_format(), sgf_format()};
  return gomoku;
}

}  // namespace gamesolve::mnk
