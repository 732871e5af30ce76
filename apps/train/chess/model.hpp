#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "gamesolve/games/chess/mate_cost.hpp"
#include "gamesolve/learning/trainer.hpp"

namespace gamesolve::chess::train {

/// A position that a search worked on, and what came of it.
struct Sample {
  Features features;
  std::uint8_t horizon;
  bool attacks;
  std::array<bool, 2> ended;  ///< in a mate, in an escape; neither if the search moved on
  float nodes;
};

/// The cost model in floating point. It is a survival model with two competing risks, a mate and an
/// escape, and learns the hazard rate of each for a unit of work. A cost is the inverse of a rate,
/// so it counts the work lost on failures too. Searches that were given up are censored samples.
class Model {
 public:
  learning::Trainer trainer;

  explicit Model(Random& random) {
    for (Side& side : sides_) side.first.randomize(random, 1.0 / 16, 0.05 / 8);
  }

  void forward(learning::Tape& tape, const Sample& sample) {
    Side& side = sides_[sample.attacks ? 1 : 0];
    auto& hidden = tape.relu(tape.embed(side.first, sample.features));
    auto& log_costs = tape.add(tape.linear(side.shared, hidden),
                               tape.linear(side.by_horizon, hidden, sample.horizon));
    auto& log_rates = tape.scale(log_costs, -1);
    const float log_work = weibull_shape * std::log(sample.nodes);
    for (int event = 0; event < 2; ++event) {
      const float count = sample.ended[event] ? 1 : 0;
      tape.add_loss(log_rates, event,
                    learning::poisson(log_work + log_rates.value[event], count, 8));
    }
  }

  void quantize(CostModel& model) const {
    const auto round = [](const learning::Vector<width>& row, float scale) {
      CostModel::Row rounded;
      for (int i = 0; i < width; ++i) {
        rounded[i] = static_cast<std::int16_t>(std::lround(row[i] * scale * CostModel::unit));
      }
      return rounded;
    };
    for (int index = 0; index < 2; ++index) {
      const Side& side = sides_[index];
      CostModel::Network& network = model.networks[index];
      for (int row = 0; row < feature_values; ++row) network.rows[row] = round(side.first[row], 1);
      for (int horizon = 0; horizon < horizons; ++horizon) {
        for (int event = 0; event < 2; ++event) {
          learning::Vector<width> sum = side.shared.weights(event);
          sum.add(side.by_horizon.weights(event, horizon));
          network.outputs[horizon][event] = round(sum, cost_exponents[event] / std::log(2.0F));
        }
      }
    }
  }

 private:
  static constexpr int width = CostModel::width;
  /// Work is this power of the nodes: the longer a search has failed, the less it promises.
  static constexpr float weibull_shape = 0.6F;
  /// Costs are written to these powers, since the search does better when it trusts them less.
  static constexpr std::array<float, 2> cost_exponents = {0.68F, 0.85F};

  struct Side {
    explicit Side(learning::Optimizer& optimizer)
        : first(optimizer, feature_values, {learning::Method::sgd, 0.004F}),
          shared(optimizer, 1, {learning::Method::sgd, 0.001F}),
          by_horizon(optimizer, horizons, {learning::Method::sgd, 0.001F}) {}

    learning::Embedding<width> first;
    learning::Linear<width, 2> shared;  ///< lets the rare horizons learn from the others
    learning::Linear<width, 2> by_horizon;
  };

  std::array<Side, 2> sides_{Side(trainer.optimizer), Side(trainer.optimizer)};
};

}  // namespace gamesolve::chess::train
