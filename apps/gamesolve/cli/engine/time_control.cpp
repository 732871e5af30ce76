#include "gamesolve/cli/engine/time_control.hpp"

#include <algorithm>

namespace gamesolve::cli {
namespace {

/// The moves that a clock is spread over, where the client does not say.
constexpr int horizon = 25;
/// The moves whose overhead stays on the clock, so that a long game cannot use it up.
constexpr int reserved_moves = 10;
/// Enough for the search of two plies that comes before any other.
constexpr Seconds shortest{0.01};

TimeBudget for_move_time(Seconds time, Seconds overhead) {
  if (time == Seconds(0)) return {time, 10 * shortest};
  const Seconds room = std::max(0.95 * time - overhead, time / 2);
  return {0.9 * room, std::max(room, shortest)};
}

TimeBudget for_clock(const TimeControl& control, Seconds overhead) {
  const Seconds clock = *control.clock;
  const int moves = std::clamp(control.moves_to_go.value_or(horizon), 1, 2 * horizon);
  const Seconds spare = std::max(clock - overhead * std::min(moves, reserved_moves), Seconds(0));
  // The increment comes after the move, so only what is on the clock can be spent.
  const Seconds optimum = std::min(spare / moves + 0.75 * control.increment, 0.6 * spare);
  // A clock that reads zero may have been rounded down.
  const Seconds glance = clock > Seconds(0) ? std::min(clock / 10, 5 * shortest) : shortest;
  return {optimum, std::max(std::min(2 * optimum, 0.75 * spare), glance)};
}

}  // namespace

std::optional<TimeBudget> budget_for(const TimeControl& control, Seconds overhead) {
  std::optional<TimeBudget> budget;
  if (control.move_time) budget = for_move_time(*control.move_time, overhead);
  if (!control.clock) return budget;
  const TimeBudget share = for_clock(control, overhead);
  if (!budget) return share;
  return TimeBudget{std::min(budget->optimum, share.optimum),
                    std::min(budget->maximum, share.maximum)};
}

}  // namespace gamesolve::cli
