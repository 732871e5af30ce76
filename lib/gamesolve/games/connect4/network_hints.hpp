#pragma once

#include <algorithm>
#include <optional>

#include "gamesolve/games/connect4/hints.hpp"
#include "gamesolve/games/connect4/network.hpp"

namespace gamesolve::connect4 {

const Network& trained_network();

/// Orders the moves of large subtrees by the network, on a board of any size.
template <class Shape, const FeatureWeights& Weights = trained_weights>
class NetworkRules : public HintedRules<Shape, Weights> {
 public:
  using Base = HintedRules<Shape, Weights>;
  using Base::board;
  using typename Base::Nodes;
  using typename Base::State;

  using Base::Base;
  static Result<NetworkRules> create(const Setup& setup) { return NetworkRules(*read_size(setup)); }

  void order(const State& state, Score target, Nodes& children) const {
    Base::order(state, target, children);
    if (this->worth_sharing(state)) {
      add_forecasts(state, target, children);
    }
  }

  /// Asks first whether the likely winner wins as fast as he is likely to. Further from the end
  /// than the standard board is at its start, a wrong guess may cost days, so there is none, and
  /// the search looks for quick wins too.
  std::optional<Score> first_target(const State& state) const {
    if (!foresees(state)) return 1;
    if (board().area() - state.count > 42) return std::nullopt;
    const Score likely = likely_score(this->score_range(state),
                                      [&](Score target) { return forecast(state, target); });
    return likely < 0 ? likely + 1 : likely;
  }

 protected:
  /// Nearer the end, the cheap order is as good.
  bool foresees(const State& state) const { return board().area() - state.count >= 18; }

  Forecast forecast(const State& state, Score target) const {
    static thread_local constinit Forecaster<typename Base::Bits> forecaster;
    return forecaster(*network_, board(), state, target);
  }

 private:
  /// Favours the move that costs least for its chance of reaching the target.
  [[gnu::noinline]] void add_forecasts(const State& state, Score target, Nodes& children) const {
    for (auto& child : children) {
      const Forecast own = forecast(child.state, child.step.forward(target));
      const Forecast seen = child.step.same_side ? own : own.reversed();
      const float worth = habit(board(), state, child.move) - seen.cost(0.65F);
      child.priority += static_cast<int>(512 * worth);
      child.state.expected_work =
          static_cast<std::int16_t>(std::clamp(own.work(), 0.0F, 64.0F) * State::work_unit);
    }
  }

  const Network* network_ = &trained_network();
};

}  // namespace gamesolve::connect4
