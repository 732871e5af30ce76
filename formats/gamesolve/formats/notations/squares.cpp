#include "gamesolve/formats/notations/squares.hpp"

#include <algorithm>

#include "gamesolve/formats/game_file/cells.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/game_file/move_list.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve {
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

Notation square_notation(std::string line_example, std::string move_example) {
  return {.line_example = std::move(line_example),
          .move_example = std::move(move_example),
          .read_line = read_line,
          .write_moves = write_moves,
          .split_moves = split_moves,
          .cell_aliases = {{"\u274c\u2716\u2715\u00d7\u26ab\u25cf", 'X'},
                           {"\u2b55\u26aa\u25cb", 'O'},
                           {"\u2b1c\u2b1b\u25fb\u25fd", '.'}}};
}

}  // namespace gamesolve
