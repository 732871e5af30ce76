#pragma once

#include "gamesolve/games/othello/board.hpp"

namespace gamesolve::othello {

/// The squares whose whole line, in the direction of `step`, is `filled`. The line leaves the board
/// after a square of `last` and begins on one of `first`.
template <int step>
constexpr Squares full_lines(Squares filled, Squares first, Squares last) {
  Squares ahead = filled;
  Squares behind = filled;
  for (int reach = step; reach <= 4 * step; reach *= 2) {
    ahead &= last | ahead >> reach;
    behind &= first | behind << reach;
    last |= last >> reach;
    first |= first << reach;
  }
  return ahead & behind;
}

/// Some of the opponent's discs that can never be turned over.
///
/// A disc turns along a line only if a square of that line is played and its neighbours on the line
/// either turn with it or have the other colour. So it is safe along a line that is full, or on
/// which it touches the border or a stable disc of its own colour, and stable if safe along all
/// four.
constexpr Squares their_stable_discs(const Field& field, Board board) {
  constexpr Squares top = 0xFF;
  constexpr Squares bottom = top << 56;
  constexpr Squares rim = top | bottom | column_a | column_h;
  const Squares outside = ~field.squares;
  const Squares filled = board.discs() | outside;
  const Squares across = full_lines<1>(filled, column_a, column_h) | column_a | column_h;
  const Squares down = full_lines<8>(filled, top, bottom) | top | bottom;
  const Squares falling = full_lines<9>(filled, top | column_a, bottom | column_h) | rim;
  const Squares rising = full_lines<7>(filled, top | column_h, bottom | column_a) | rim;

  // A shift that wraps round lands on the rim, which is safe along that line anyway.
  for (Squares stable = outside;;) {
    const Squares grown =
        outside |
        (board.theirs & (across | stable << 1 | stable >> 1) & (down | stable << 8 | stable >> 8) &
         (falling | stable << 9 | stable >> 9) & (rising | stable << 7 | stable >> 7));
    if (grown == stable) return stable & board.theirs;
    stable = grown;
  }
}

/// The mover's score if the opponent ended with nothing but `kept`.
constexpr int score_ceiling(const Field& field, Squares kept) {
  return field.cells - 2 * count(kept);
}

/// Finding stable discs pays only if the opponent has discs to spare over those it needs.
constexpr bool stability_may_decide(const Field& field, Board board, int empties, int target) {
  return score_ceiling(field, board.theirs) + 8 + 2 * empties < target;
}

}  // namespace gamesolve::othello
