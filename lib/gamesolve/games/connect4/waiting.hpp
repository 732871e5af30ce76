#pragma once

#include "gamesolve/games/connect4/rules.hpp"

// A bound that needs no search: the side that has just moved (the defender) can hold off every four
// of the mover's for long enough. He spoils each of the mover's lines with a pair of empty cells,
// no two pairs sharing one, and answers a stone in a pair with the other cell:
//
// - Two cells of the line that are both playable, or one on the other. He gets one of them.
// - A gate: a cell of the line and the cell under it. He never plays the lower, so he gets the
//   upper. If the gate is a threat of his own, that wins, which spoils all lines above it too.
//
// Otherwise he plays any cell that is not frozen, that is, in or above a gate. So he lasts until
// the free cells run out. If the empty cells are even in number and every gate freezes an even
// number, they never run out on his turn, and the mover cannot win at all.
namespace gamesolve::connect4 {

template <class Shape>
class Waiting {
 public:
  using Bits = typename Shape::Bits;

  /// `target` is a win, and the mover has no four to make at once.
  Waiting(const Rules<Shape>& rules, const Stones<Bits>& state, Score target)
      : board_(rules.board()),
        state_(state),
        target_(target),
        moves_(rules.win_after(state.count) - target + 1),
        empty_(board_.layout.cells ^ state.filled),
        slack_(board_.area() - state.count - 2 * (moves_ - 1)),
        even_gates_((board_.area() - state.count) % 2 == 0 ? board_.layout.top_parity : 0) {}

  /// An upper bound on the mover's score, if a greedy choice of a few pairs shows one below
  /// the target; else the target.
  Score ceiling() {
    // The mover's threats can only be gates, and the defender's own are too good to pass over.
    const Bits own = state_.perils & ~board_.above(state_.perils);
    lines_ = board_.fours(state_.mover | (empty_ & ~state_.threats));
    Bits gates = state_.threats;
    if (own != 0) {
      const Bits needed = board_.cells_of(lines_) | state_.threats;
      Bits useful = 0;
      for (Bits rest = own; rest != 0; rest &= rest - 1) {
        if (((lowest(rest) | board_.above(lowest(rest))) & needed) != 0) useful |= lowest(rest);
      }
      const Bits unreached = board_.above(useful);
      gates = (gates & ~unreached) | useful;
      lines_ = lines_.without(board_.lines_through(useful | unreached));
    }
    if ((gates & gates << 1) != 0 || !add_gates(gates)) return target_;

    // With three moves he cannot make a four from nothing.
    if (moves_ <= 3) lines_ = lines_ & board_.lines_through(state_.mover);
    int most_pairs = 8;
    for (const int direction : {2, 1, 3, 0}) {
      for (Bits starts = 0; (starts = lines_.lane(direction)) != 0;) {
        if (--most_pairs < 0 || !spoil(board_.line(direction, starts) & empty_ & ~paired_))
          return target_;
      }
    }
    return moves_ > 3 && (gates_ & ~even_gates_) == 0 ? 0 : target_ - 1;
  }

 private:
  /// False if the free cells would no longer last.
  bool add_gates(Bits gates) {
    gates_ |= gates;
    paired_ |= gates | gates >> 1;
    frozen_ |= gates >> 1 | board_.above(gates >> 1);
    return count(frozen_) <= slack_ || (gates_ & ~even_gates_) == 0;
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

    Bits options = cells & ~playable & ~(paired_ << 1);
    if (count(frozen_) > slack_) options &= even_gates_;
    if (options == 0) return false;
    Bits gate = 0;
    for (int least = 1 << 20; options != 0; options &= options - 1) {
      const Bits option = lowest(options);
      const int cost = count((option >> 1 | board_.above(option >> 1)) & ~frozen_);
      gate = cost < least ? option : gate;
      least = std::min(cost, least);
    }
    lines_ = lines_.without(board_.lines_through(gate));
    return add_gates(gate);
  }

  const Board<Shape>& board_;
  const Stones<Bits>& state_;
  Score target_;
  int moves_;  ///< that the mover may take to win
  Bits empty_;
  int slack_;  ///< how many cells may be frozen
  Bits even_gates_;
  typename Board<Shape>::Rays lines_{};
  Bits gates_ = 0;
  Bits paired_ = 0;
  Bits frozen_ = 0;
};

}  // namespace gamesolve::connect4
