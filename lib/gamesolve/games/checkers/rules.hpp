#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/rules.hpp"
#include "gamesolve/games/checkers/board.hpp"

namespace gamesolve::checkers {

inline constexpr Size board_size = {8, 8};

GameInfo info();

/// English draughts. The turn counter takes the place of the repetition and forty-move rules.
/// On a written board `b` and `w` are men, `B` and `W` kings, and square 1 is in the top row.
struct Rules {
  using State = Board;
  using Move = checkers::Move;
  static constexpr bool can_cycle = true;

  static Board start();
  static Player turn(const Board& board) { return board.turn; }
  static std::optional<Score> result(const Board& board) {
    // Play never leaves the waiting side without pieces, but a written position may.
    if (board.theirs == 0) return 1;
    return has_move(board) ? std::nullopt : std::optional(-1);
  }
  static Moves legal_moves(const Board& board) { return checkers::legal_moves(board); }
  static Board play(const Board& board, const Move& move) { return checkers::play(board, move); }
  static std::array<std::uint64_t, 2> key(const Board& board) {
    const auto turn = static_cast<std::uint64_t>(board.turn);
    return {board.ours | board.kings << 35, board.theirs | board.kings >> 29 << 35 | turn << 63};
  }

  /// `11-15`, or every square of a capture: `10x19x26`.
  static std::string move_name(const Board& board, const Move& move);
  /// Also reads a capture with some or all of its middle squares left out, if only one fits.
  static Result<Move> parse_move(const Board& board, std::string_view text);

  static Result<Board> read(const Setup& setup);
  static Setup write(const Board& board);

  static Picture picture(const Board& board);
  static std::vector<Cell> move_cells(const Board& board, const Move& move);
};

}  // namespace gamesolve::checkers
