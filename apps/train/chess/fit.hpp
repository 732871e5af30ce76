#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "gamesolve/core/random.hpp"
#include "gamesolve/games/chess/mate_cost.hpp"

namespace gamesolve::chess::train {

/// A position that a search worked on, and what came of it.
struct Sample {
  Features features;
  std::uint8_t horizon;
  bool attacks;
  std::array<bool, 2> ended;  ///< in a mate, in an escape; neither if the search moved on
  float nodes;
};

/// The cost model in floats. It treats a search as a race between two rare events, a mate and an
/// escape, and learns the rate of each for a unit of work. A cost is the inverse of a rate, so it
/// counts the work lost on failures too, and searches that were given up still teach something.
class Learner {
 public:
  explicit Learner(Random& random) {
    for (Network& network : networks_) {
      for (Row& row : network.rows) {
        for (float& weight : row) weight = static_cast<float>(random.fraction() - 0.45) / 8;
      }
    }
  }

  /// One pass of gradient descent, at a rate that falls to zero. Returns the mean loss.
  double learn(const std::vector<Sample>& samples, float rate) {
    double loss = 0;
    const auto size = static_cast<float>(samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i) {
      loss += step(samples[i], rate * (1 - static_cast<float>(i) / size));
    }
    return loss / size;
  }

  void write(CostModel& model) const {
    const auto round = [](const Row& row, CostModel::Row& rounded, float scale) {
      for (int i = 0; i < width; ++i) {
        rounded[i] = static_cast<std::int16_t>(std::lround(row[i] * scale * CostModel::unit));
      }
    };
    for (int side = 0; side < 2; ++side) {
      for (int value = 0; value < feature_values; ++value) {
        round(networks_[side].rows[value], model.networks[side].rows[value], 1);
      }
      for (int horizon = 0; horizon < horizons; ++horizon) {
        for (int event = 0; event < 2; ++event) {
          round(networks_[side].output(horizon, event),
                model.networks[side].outputs[horizon][event], sharpness[event] / std::log(2.0F));
        }
      }
    }
  }

 private:
  static constexpr int width = CostModel::width;
  /// Work counts by this power of its nodes: the longer a search has failed, the less it promises.
  static constexpr float fatigue = 0.6F;
  /// Costs are written to these powers, since the search does better when it trusts them less.
  static constexpr std::array<float, 2> sharpness = {0.68F, 0.85F};
  using Row = std::array<float, width>;

  struct Network {
    std::array<Row, feature_values> rows{};
    std::array<Row, 2> common{};  ///< lets the rare horizons learn from the others
    std::array<std::array<Row, 2>, horizons> own{};

    Row output(int horizon, int event) const {
      Row sum = common[event];
      add(sum, own[horizon][event], 1);
      return sum;
    }
  };

  static void add(Row& sum, const Row& row, float factor) {
#pragma GCC unroll 32
    for (int i = 0; i < width; ++i) sum[i] += factor * row[i];
  }

  float step(const Sample& sample, float rate) {
    Network& network = networks_[sample.attacks ? 1 : 0];
    Row hidden{};
    for (const int feature : sample.features) add(hidden, network.rows[feature], 1);
    for (float& value : hidden) value = std::max(value, 0.0F);
    const float work = std::pow(sample.nodes, fatigue);
    float loss = 0;
    Row blame{};
    for (int event = 0; event < 2; ++event) {
      const Row output = network.output(sample.horizon, event);
      float log_cost = 0;
      for (int i = 0; i < width; ++i) log_cost += hidden[i] * output[i];
      const float expected = std::min(work * std::exp(-log_cost), 8.0F);
      const float happened = sample.ended[event] ? 1 : 0;
      loss += expected + happened * log_cost;
      const float error = rate * (expected - happened);
      add(blame, output, error);
      add(network.common[event], hidden, error / 4);
      add(network.own[sample.horizon][event], hidden, error / 4);
    }
    for (int i = 0; i < width; ++i) blame[i] = hidden[i] > 0 ? blame[i] : 0;
    for (const int feature : sample.features) add(network.rows[feature], blame, 1);
    return loss;
  }

  std::array<Network, 2> networks_;
};

}  // namespace gamesolve::chess::train
