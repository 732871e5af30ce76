#pragma once

#include <algorithm>
#include <span>

#include "gamesolve/games/connect4/network_hints.hpp"

namespace gamesolve::connect4 {

/// The 7x6 board, which has a book, and on which the network knows enough to give estimates.
class StandardRules : public NetworkRules<StandardShape> {
 public:
  StandardRules() : NetworkRules(StandardShape::layout.size) {}
  static Result<StandardRules> create(const Setup& /*setup*/) { return {StandardRules()}; }

  static std::span<const std::byte> built_in_book();

  Score evaluate(const State& state) const {
    const bool wins_at_once = (state.threats & board().playable(state.filled)) != 0;
    if (wins_at_once || !foresees(state)) return HintedRules::evaluate(state);
    const float odds = forecast(state, 1).log_odds + forecast(state, 0).log_odds;
    return std::clamp(static_cast<Score>(odds * 50), -7000, 7000);
  }
};

}  // namespace gamesolve::connect4
