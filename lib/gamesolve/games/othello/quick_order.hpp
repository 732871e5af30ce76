#pragma once

#include "gamesolve/games/othello/board.hpp"

namespace gamesolve::othello {

/// Ranks the moves of a search that is too small to repay an evaluation. Few replies make a small
/// tree, and a corner or the last move of a region is seldom a mistake.
class QuickOrder {
 public:
  /// `odd` is odd_quadrants() of the empty squares.
  constexpr QuickOrder(const Field& field, Board board, Squares odd)
      : corners_(field.corners), holes_(~around(field.empty(board))), odd_(odd) {}

  /// Higher is tried first.
  constexpr int operator()(int square, Squares replies) const {
    const auto among = [&](Squares squares) { return static_cast<int>(squares >> square & 1); };
    return among(odd_) + 2 * (among(corners_) + among(holes_)) - 4 * count(replies) -
           2 * (count(replies & corners_) + count(replies & holes_));
  }

 private:
  Squares corners_;
  Squares holes_;
  Squares odd_;
};

}  // namespace gamesolve::othello
