#pragma once

#include <bit>

#include "gamesolve/games/checkers/board.hpp"

// What the evaluation and the network both read from a board.
namespace gamesolve::checkers {

constexpr Squares neighbours(Squares set) {
  return all_squares & (set << 4 | set << 5 | set >> 4 | set >> 5);
}

/// By half a turn.
constexpr Squares turned(Squares set) {
  set = __builtin_bswap64(set);
  set = (set >> 4 & 0x0F0F0F0F0F0F0F0F) | (set & 0x0F0F0F0F0F0F0F0F) << 4;
  set = (set >> 2 & 0x3333333333333333) | (set & 0x3333333333333333) << 2;
  set = (set >> 1 & 0x5555555555555555) | (set & 0x5555555555555555) << 1;
  return set >> (63 - last_bit);
}

/// The board with `side` to move, turned so that its men move down.
constexpr Board seen_by(const Board& board, Player side) {
  const auto seen = [&](Squares set) { return side == Player::first ? set : turned(set); };
  return {seen(board.pieces_of(side)), seen(board.pieces_of(opponent(side))), seen(board.kings)};
}

/// The steps after which the piece cannot be taken at once.
struct SafeSteps {
  int count = 0;
  Squares movers = 0;
};

/// Black must be to move, as after seen_by().
constexpr SafeSteps safe_steps_of(const Board& board) {
  SafeSteps safe;
  for (const int step : steps) {
    Squares unsafe = 0;
    for (const int jump : steps) {
      const Squares takers = jump < 0 ? board.theirs : board.theirs & board.kings;
      unsafe |=
          shifted(takers, jump) & (jump == -step ? all_squares : shifted(board.empty(), -jump));
    }
    const Squares movers = board.steppers(step) & ~shifted(unsafe, -step);
    safe.count += std::popcount(movers);
    safe.movers |= movers;
  }
  return safe;
}

/// The number of steps that the side to move would have, were captures not forced.
constexpr int step_count(const Board& board) {
  int total = 0;
  for (const int step : steps) total += std::popcount(board.steppers(step));
  return total;
}

}  // namespace gamesolve::checkers
