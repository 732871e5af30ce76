#pragma once

#include <cmath>
#include <span>

#include "gamesolve/games/connect4/hints.hpp"
#include "gamesolve/games/connect4/network.hpp"

namespace gamesolve::connect4 {

const Network& trained_network();

/// The 7x6 board, which has a book, and a network to order the moves of large subtrees.
class StandardRules : public HintedRules<StandardShape> {
 public:
  StandardRules() : HintedRules(StandardShape::layout.size) {}
  static Result<StandardRules> create(const Setup& /*setup*/) { return {StandardRules()}; }

  static std::span<const std::byte> built_in_book();

  void order(const State& state, Score target, Nodes& children) const {
    HintedRules::order(state, target, children);
    if (state.expected_work >= 5 * State::work_unit && state.count <= most_stones_foreseen) {
      add_forecasts(state, target, children);
    }
  }

  /// Asks first whether the likely winner wins as fast as he is likely to.
  Score first_target(const State& state) const {
    if (state.count > most_stones_foreseen + 2) return 1;
    Bounds range = score_range(state);
    while (!range.exact()) {
      const Score middle = range.lower + (range.upper - range.lower + 1) / 2;
      if (forecast(state, middle).log_odds > 0) {
        range.lower = middle;
      } else {
        range.upper = middle - 1;
      }
    }
    return range.lower < 0 ? range.lower + 1 : range.lower;
  }

  Score evaluate(const State& state) const {
    const bool wins_at_once = (state.threats & board().playable(state.filled)) != 0;
    if (wins_at_once || state.count > most_stones_foreseen + 2) return HintedRules::evaluate(state);
    const float odds = forecast(state, 1).log_odds + forecast(state, 0).log_odds;
    return std::clamp(static_cast<Score>(odds * 50), -7000, 7000);
  }

 private:
  static constexpr int most_stones_foreseen = 24;

  Forecast forecast(const State& state, Score target) const {
    static thread_local constinit Forecaster forecaster;
    return forecaster(*network_, {state, target});
  }

  /// Favours the move that costs least for its chance of reaching the target.
  [[gnu::noinline]] void add_forecasts(const State& state, Score target, Nodes& children) const {
    for (auto& child : children) {
      const Forecast own = forecast(child.state, child.step.forward(target));
      const Forecast seen = child.step.same_side ? own : own.reversed();
      child.priority += static_cast<int>(512 * (habit(state, child.move) - seen.cost(0.65F)));
      child.state.expected_work =
          static_cast<std::int16_t>(std::clamp(own.work(), 0.0F, 64.0F) * State::work_unit);
    }
  }

  const Network* network_ = &trained_network();
};

}  // namespace gamesolve::connect4
