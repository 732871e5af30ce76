#pragma once

#include <algorithm>

#include "gamesolve/cli/engine/time_control.hpp"

namespace gamesolve::cli {

/// One side's clock under Canadian byo-yomi: a main time, then periods for so many stones each.
class ByoYomiClock {
 public:
  /// No limit.
  ByoYomiClock() = default;
  /// A period for no stones means no limit, and so does no time at all.
  ByoYomiClock(Seconds main_time, Seconds period, int stones)
      : period_(period), period_stones_(period > Seconds(0) ? stones : 0) {
    if (period > Seconds(0) ? stones > 0 : main_time > Seconds(0)) set(main_time, 0);
  }

  /// No stones means that the main time still runs.
  void set(Seconds left, int stones) {
    left_ = left;
    stones_ = stones;
    if (left <= Seconds(0) && stones == 0 && period_stones_ > 0)
      set(left + period_, period_stones_);
  }

  /// For a client that does not tell the time before each move.
  void charge(Seconds move) {
    if (!left_) return;
    set(*left_ - move, stones_);
    if (stones_ > 0 && --stones_ == 0) set(Seconds(0), 0);
  }

  TimeControl control() const {
    if (!left_) return {};
    const Seconds left = std::max(*left_, Seconds(0));
    if (stones_ > 0) return {.clock = left, .moves_to_go = stones_};
    const Seconds per_stone = period_stones_ > 0 ? period_ / period_stones_ : Seconds(0);
    return {.clock = left + per_stone, .increment = per_stone};
  }

 private:
  Seconds period_{};
  int period_stones_ = 0;
  std::optional<Seconds> left_;
  int stones_ = 0;
};

}  // namespace gamesolve::cli
