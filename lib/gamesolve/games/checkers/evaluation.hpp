#pragma once

#include <bit>
#include <string_view>

#include "gamesolve/games/checkers/geometry.hpp"
#include "gamesolve/learning/linear_evaluation.hpp"

namespace gamesolve::checkers {

/// The features of the evaluation, each for a side that moves down the board.
struct Terms {
  enum : int {
    men = 0,
    kings,
    first_king,
    man_on,
    king_on = man_on + last_bit + 1,
    back_row = king_on + last_bit + 1,  ///< by which of its squares hold a man
    diamond = back_row + 16,            ///< by its top square and what stands on its four
    safe_steps = diamond + 26 * 81,  ///< by their number, for the side to move and then the other
    runaway = safe_steps + 2 * 8,
    trapped_king,
    closeness,
    lead_in_ending,
    tempo,
    total,
  };
};

struct Evaluation : learning::LinearEvaluation<Terms::total> {
  static constexpr std::string_view format = "checkers evaluation 1";

  template <class Add>
  static int describe(const Board& board, Add add) {
    describe_side(seen_by(board, board.turn), 0, add);
    describe_side(seen_by(board, opponent(board.turn)), 1,
                  [&](int feature, int count) { add(feature, -count); });
    add(Terms::tempo, 1);
    return std::popcount(board.ours | board.theirs) * learning::opening_phase / (2 * most_pieces);
  }

  Score operator()(const Board& board) const {
    return value([&](auto add) { return describe(board, add); });
  }

 private:
  template <class Add>
  static void describe_side(const Board& board, int waits, Add add) {
    constexpr Squares diamond_tops =
        all_squares & all_squares >> 4 & all_squares >> 5 & all_squares >> 9;
    const Squares men = board.ours & ~board.kings;
    const Squares kings = board.ours & board.kings;
    const Squares their_men = board.theirs & ~board.kings;
    add(Terms::men, std::popcount(men));
    add(Terms::kings, std::popcount(kings));
    add(Terms::first_king, int{kings != 0});
    for (Squares rest = men; rest != 0; rest &= rest - 1)
      add(Terms::man_on + std::countr_zero(rest), 1);
    for (Squares rest = kings; rest != 0; rest &= rest - 1)
      add(Terms::king_on + std::countr_zero(rest), 1);
    if (their_men != 0) add(Terms::back_row + static_cast<int>(men & top_row), 1);
    for (Squares tops = diamond_tops & (men | men >> 4 | men >> 5 | men >> 9); tops != 0;
         tops &= tops - 1) {
      const int top = std::countr_zero(tops);
      int reading = 0;
      for (const int offset : {0, 4, 5, 9})
        reading = 3 * reading + static_cast<int>((men >> (top + offset) & 1) +
                                                 2 * (their_men >> (top + offset) & 1));
      add(Terms::diamond + top * 81 + reading, 1);
    }

    const SafeSteps safe = safe_steps_of(board);
    add(Terms::safe_steps + 8 * waits + std::min(safe.count, 7), 1);
    add(Terms::trapped_king, std::popcount(kings & ~safe.movers));
    Squares guarded = board.theirs;
    for (int row = 0; row < 7; ++row) guarded |= (guarded >> 4 | guarded >> 5) & all_squares;
    add(Terms::runaway, std::popcount(men & ~guarded));

    const int lead = std::popcount(board.ours) - std::popcount(board.theirs);
    if (lead <= 0) return;
    add(Terms::lead_in_ending, std::min(lead, 3) * 8 / (std::popcount(board.theirs) + 1));
    Squares near = neighbours(board.theirs) | board.theirs;
    for (int distance = 2; distance <= 5; ++distance) {
      near |= neighbours(near);
      add(Terms::closeness, std::popcount(kings & near) - std::popcount(kings));
    }
  }
};

}  // namespace gamesolve::checkers
