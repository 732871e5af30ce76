#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "gamesolve/games/othello/evaluation.hpp"

namespace gamesolve::othello {

/// A move, as far as it matters for when to try it.
struct Candidate {
  Prospect after;  ///< seen by the side that answers it
  int square;
  int surplus;  ///< how far its estimate lies above the target, in 128ths of a disc
};

/// Any move that reaches the target ends a search, so the one to try first is not the best but the
/// one that is likely enough and cheap to prove. A priority is a sum of weights that were trained
/// to make proofs small.
struct MoveOrder {
  /// Where the weights of each kind begin.
  static constexpr int surplus_steps = 129;
  static constexpr int by_replies = surplus_steps;
  static constexpr int by_own_moves = by_replies + 24;
  static constexpr int by_frontier = by_own_moves + 24;
  static constexpr int by_reply_kind = by_frontier + 24;
  static constexpr int by_square = by_reply_kind + 3 * 4;
  static constexpr int size = by_square + 3 * 2 * 2;
  static constexpr int terms = 6;
  static constexpr int bands = 3;

  /// By the empty squares after the move.
  static constexpr int band_of(int empties) { return int{empties > 8} + int{empties > 10}; }

  /// Calls `use` with the index of each weight that counts.
  template <class Function>
  [[gnu::always_inline]] static void for_each_term(const Field& field, const Candidate& move,
                                                   Function use) {
    const Squares empty = field.empty(move.after.board);
    const Squares replies = move.after.my_moves;
    const Squares square = only(move.square);
    const Squares nearby = around(square);
    use(std::clamp((move.surplus >> 6) + surplus_steps / 2, 0, surplus_steps - 1));
    use(by_replies + count_up_to(23, replies));
    use(by_own_moves + count_up_to(23, move.after.their_moves));
    use(by_frontier + count_up_to(23, around(move.after.board.theirs) & empty));
    use(by_reply_kind + count_up_to(2, replies & field.corners) * 4 +
        count_up_to(3, replies & nearby));
    const int kind = (square & field.corners) != 0 ? 2 : int{(nearby & field.corners & empty) != 0};
    use(by_square + kind * 4 + count(empty & quadrant_of[move.square]) % 2 * 2 +
        int{(nearby & empty) != 0});
  }

  int operator()(const Field& field, const Candidate& move) const {
    const auto& band = weights[band_of(count(field.empty(move.after.board)))];
    int sum = 0;
    for_each_term(field, move, [&](int index) { sum += band[index]; });
    return sum;
  }

  std::array<std::array<std::int16_t, size>, bands> weights;
};

}  // namespace gamesolve::othello
