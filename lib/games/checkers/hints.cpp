#include "gamesolve/games/checkers/hints.hpp"

#include <algorithm>

namespace gamesolve::checkers {
namespace {

constexpr Score no_move_left = -9000;

constexpr Squares rows(int first, int last) {
  return all_squares & (only(bit_of(4 * last + 4) + 1) - only(bit_of(4 * first + 1)));
}

constexpr Squares neighbours(Squares set) {
  return all_squares & (set << 4 | set << 5 | set >> 4 | set >> 5);
}

Score strength(const Board& board, Player player) {
  constexpr Squares centre =
      rows(2, 5) & neighbours(neighbours(only(bit_of(15)) | only(bit_of(18))));
  const bool is_black = player == Player::first;
  const Squares men = board.pieces_of(player) & ~board.kings;
  const Squares kings = board.pieces_of(player) & board.kings;
  return 100 * std::popcount(men) + 140 * std::popcount(kings) +
         4 * std::popcount(men & (is_black ? rows(3, 6) : rows(1, 4))) +
         8 * std::popcount(men & (is_black ? rows(5, 6) : rows(1, 2))) +
         3 * std::popcount((men | kings) & centre);
}

/// Grows as the hunters close in.
Score closeness(Squares hunters, Squares quarry) {
  Score total = 0;
  for (int distance = 1; distance <= 5; ++distance) {
    quarry |= neighbours(quarry);
    if (distance > 1) total += 2 * std::popcount(hunters & quarry);
  }
  return total;
}

Score quiet_value(const Board& board) {
  if (!has_move(board)) return no_move_left;
  const Score lead = strength(board, board.turn) - strength(board, opponent(board.turn));
  // The side that is ahead gains by exchanges, and by bringing its kings to the enemy.
  const Score scaled = lead + 4 * lead / (std::popcount(board.ours | board.theirs) + 2);
  if (lead > 50) return scaled + closeness(board.ours & board.kings, board.theirs);
  if (lead < -50) return scaled - closeness(board.theirs & board.kings, board.ours);
  return scaled;
}

Score value_after_captures(const Board& board, Score floor, Score ceiling) {
  const bool captures = for_each_capture(board, [&](const Move& move) {
    if (floor >= ceiling) return;
    floor = std::max(floor, -value_after_captures(play(board, move), -ceiling, -floor));
  });
  return captures ? floor : quiet_value(board);
}

}  // namespace

Score Hints::evaluate(const Board& board) {
  return value_after_captures(board, no_move_left, -no_move_left);
}

void Hints::order(const Board& /*board*/, Score /*target*/,
                  Children<Board, Move, Moves::capacity>& all) {
  for (auto& child : all) {
    // Few replies make a small proof.
    int replies = 0;
    if (child.state.jumpers() == 0) {
      for (const int step : steps) replies += std::popcount(child.state.steppers(step));
    }
    child.priority = -evaluate(child.state) - 8 * replies;
  }
}

}  // namespace gamesolve::checkers
