#pragma once

#include <optional>

#include "gamesolve/core/limits.hpp"

namespace gamesolve::cli {

/// What a client allows for the next move.
struct TimeControl {
  std::optional<Seconds> move_time{};  ///< zero asks for a move as fast as possible
  std::optional<Seconds> clock{};
  Seconds increment{};
  std::optional<int> moves_to_go{};  ///< until the clock is filled again
};

struct TimeBudget {
  Seconds optimum;  ///< what the search is given
  Seconds maximum;  ///< when the move is sent, whether or not the search has ended
};

/// `overhead` is what each move may lose to the client, the pipes and a busy machine. Nothing if
/// there is no limit.
std::optional<TimeBudget> budget_for(const TimeControl& control, Seconds overhead);

}  // namespace gamesolve::cli
