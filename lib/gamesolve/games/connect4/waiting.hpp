#pragma once

#include "gamesolve/games/connect4/rules.hpp"

// A bound that needs no search: the side that has just moved (the defender) can hold off every four
// of the mover's for long enough. He spoils each of the mover's lines with a pair of empty cells,
// no two pairs sharing one, and answers a stone in a pair with the other cell:
//
// - Two cells of the line that are both playable, or one on the other. He gets one of them.
// - A gate: a cell of the line and the cell under it. He never plays the lower, so he gets the
//   upper. A gate at a threat of his own is a stop: it wins, which spoils all lines above it too.
//
// Otherwise he plays any cell that is not frozen, that is, in or above a gate. So he lasts unless
// he is stuck: it is his turn, and every empty cell is frozen.
namespace gamesolve::connect4 {

template <class Shape>
class Waiting {
 public:
  using Bits = typename Shape::Bits;

  /// `target` is a win, and neither side has a playable threat.
  Waiting(const Rules<Shape>& rules, const Stones<Bits>& state, Score target)
      : board_(rules.board()),
        state_(state),
        target_(target),
        moves_(rules.win_after(state.count) - target + 1),
        empty_(board_.layout.cells ^ state.filled),
        slack_(board_.area() - state.count - 2 * (moves_ - 1)) {}

  /// An upper bound on the mover's score, if a greedy choice of a few pairs shows one below
  /// the target; else the target.
  Score ceiling() {
    // A stop spoils many lines but freezes many cells, so try with and without those he may forgo.
    const Bits needed = board_.undermost(state_.perils & state_.threats);
    const Bits all = board_.undermost(state_.perils);
    for (stops_ = needed; !spoils_all(); stops_ = all) {
      if (stops_ == all) return target_;
    }
    const bool never_stuck = slack_ % 2 == 0 && (gates_ & ~board_.layout.top_parity) == 0;
    return never_stuck && !counts_on_time_ ? 0 : target_ - 1;
  }

 private:
  bool spoils_all() {
    // The mover's threats can only be gates.
    const Bits unreached = board_.above(stops_);
    gates_ = (state_.threats & ~unreached) | stops_;
    if ((gates_ & gates_ << 1) != 0 || !lasts(gates_)) return false;
    paired_ = gates_ | gates_ >> 1;
    lines_ = board_.fours(state_.mover | (empty_ & ~gates_ & ~unreached));

    // With three moves he cannot make a four from nothing.
    counts_on_time_ = moves_ <= 3;
    if (counts_on_time_) lines_ = lines_ & board_.lines_through(state_.mover);
    int most_pairs = 8;
#pragma GCC unroll 4
    for (const int direction : {2, 1, 3, 0}) {
      for (Bits starts = lines_.lane(direction); starts != 0;
           starts &= (starts - 1) & lines_.lane(direction)) {
        const Bits line = board_.line(direction, starts);
        if (direction != 0 && count(board_.up_to(line) & empty_) >= 2 * moves_) {
          counts_on_time_ = true;
        } else if (--most_pairs < 0 || !spoil(line & empty_ & ~paired_)) {
          return false;
        }
      }
    }
    return true;
  }

  Bits frozen_by(Bits gates) const { return gates >> 1 | board_.above(gates >> 1); }

  /// Whether the defender is not stuck while it matters. The mover chooses which gates to pass, but
  /// the number of empty cells on the defender's turn differs from the slack by an odd number.
  bool lasts(Bits gates) const {
    const Bits frozen = frozen_by(gates);
    const int excess = count(frozen) - slack_;
    // Passing gates frees an even number of cells, or three at least.
    if (excess <= 0 || excess == 2) return true;
    const Bits undermost = board_.undermost(gates);
    if (excess % 2 != 0) {
      // Stuck at his last answer, he may give up a gate that the mover cannot win at by then.
      return excess == 1 &&
             (undermost & ~board_.completions(state_.mover | (empty_ & ~frozen))) != 0;
    }
    // In each column, the cells that the mover frees until their number is first odd.
    const Bits even = board_.layout.top_parity;
    const Bits even_gates = frozen_by(gates & even);
    const Bits odd_gates = frozen_by(gates & ~even);
    Bits freed = even_gates ^ odd_gates;
    for (Bits rest = odd_gates; rest != 0;) {
      const Bits column = board_.column(board_.column_of(rest));
      rest &= ~column;
      const bool endless = (stops_ & column) != 0 && (even_gates & column) == 0;
      if (!endless && count(freed & column) < excess) return false;
    }
    return true;
  }

  bool spoil(Bits cells) {
    const Bits playable = board_.playable(state_.filled);
    Bits pair = cells & playable;
    if (!several(pair)) {
      // Stacked high up and in step with even gates, a pair is least in the way.
      const Bits uppers = cells & cells << 1;
      const Bits in_step = uppers & board_.layout.top_parity;
      pair = uppers == 0 ? 0 : highest(in_step != 0 ? in_step : uppers);
      pair |= pair >> 1;
    }
    if (pair != 0) {
      if (count(pair) > 2) pair &= pair - 1;
      const Bits first = lowest(pair);
      const Bits second = lowest(pair ^ first);
      paired_ |= first | second;
      lines_ = lines_.without(board_.lines_through(first) & board_.lines_through(second));
      return true;
    }

    Bits gate = 0;
    int least = 1 << 20;
    for (Bits rest = cells & ~playable & ~(paired_ << 1); rest != 0; rest &= rest - 1) {
      const Bits option = lowest(rest);
      const int cost = 4 * count(frozen_by(gates_ | option)) -
                       3 * board_.count_slanted(lines_ & board_.lines_through(option));
      if (cost >= least || !lasts(gates_ | option)) continue;
      gate = option;
      least = cost;
    }
    gates_ |= gate;
    paired_ |= gate | gate >> 1;
    lines_ = lines_.without(board_.lines_through(gate));
    return gate != 0;
  }

  const Board<Shape>& board_;
  const Stones<Bits>& state_;
  Score target_;
  int moves_;  ///< that the mover may take to win
  Bits empty_;
  int slack_;  ///< the cells that are empty before the last of them
  typename Board<Shape>::Rays lines_{};
  Bits stops_ = 0;
  Bits gates_ = 0;
  Bits paired_ = 0;
  bool counts_on_time_ = false;  ///< some line is not spoilt, but takes too long to fill
};

}  // namespace gamesolve::connect4
