#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "gamesolve/games/checkers/network.hpp"
#include "gamesolve/learning/proof_costs.hpp"
#include "gamesolve/learning/trainer.hpp"

namespace gamesolve::checkers::train {

/// For not losing, and for winning.
using Labels = std::array<learning::Label, 2>;

struct Sample {
  ActiveRows rows;
  Labels labels;
};

/// The network in floating point.
class Model {
 public:
  /// The limit keeps the quantized sums from overflowing.
  learning::Trainer trainer{512, {.weight_limit = 4, .warmup_steps = 100}};

  explicit Model(Random& random) {
    first_.randomize(random, 0.1);
    second_.randomize(random, std::sqrt(3.0 / width));
    second_biases_.randomize(random, 0, 0.2);
    outputs_.randomize(random, std::sqrt(1.0 / depth));
  }

  void forward(learning::Tape& tape, const Sample& sample) {
    auto& first = tape.relu(tape.embed(first_, sample.rows));
    auto& second = tape.relu(tape.bias(second_biases_, tape.linear(second_, first)));
    for (int wins = 0; wins < 2; ++wins) {
      auto& outputs = tape.bias(output_biases_, tape.linear(outputs_, second, wins), wins);
      auto& forecast = tape.scale(outputs, Network::output_scale);
      const auto add = [&](int unit, learning::Loss loss, float weight) {
        tape.add_loss(forecast, unit, loss * (weight / Network::output_scale));
      };
      const learning::Label& label = sample.labels[wins];
      add(0, learning::cross_entropy(forecast.value[0], label.chance), 1);
      add(1, learning::huber(forecast.value[1], label.success_work, 1.5F),
          work_weights[wins] * label.chance);
      add(2, learning::huber(forecast.value[2], label.failure_work, 1.5F),
          work_weights[1 - wins] * (1 - label.chance));
    }
  }

  void quantize(Network& network) const {
    const auto round = [](const auto& row, auto& rounded) {
      for (int i = 0; i < std::ssize(rounded); ++i) rounded[i] = fixed(row[i]);
    };
    for (int row = 0; row < Rows::total; ++row) round(first_[row], network.first[row]);
    for (int i = 0; i < depth; ++i) round(second_.weights(i), network.second[i]);
    round(second_biases_[0], network.second_biases);
    for (int i = 0; i < 6; ++i) {
      round(outputs_.weights(i % 3, i / 3), network.outputs[i]);
      network.output_biases[i] = fixed(output_biases_[i / 3][i % 3]);
    }
  }

 private:
  static constexpr int width = Network::width;
  static constexpr int depth = Network::depth;
  /// Of the size of a proof that a side holds, and that it wins. Few ties have a small one.
  static constexpr std::array<float, 2> work_weights = {0.02F, 0.2F};
  static constexpr learning::Update adam{learning::Method::adam, 3e-3F};

  static std::int16_t fixed(float weight) {
    return static_cast<std::int16_t>(std::lrint(weight * Network::unit));
  }

  learning::Embedding<width> first_{trainer.optimizer, Rows::total, adam};
  learning::Linear<width, depth> second_{trainer.optimizer, 1, adam};
  learning::Embedding<depth> second_biases_{trainer.optimizer, 1, adam};
  learning::Linear<depth, 3> outputs_{trainer.optimizer, 2, adam};
  learning::Embedding<3> output_biases_{trainer.optimizer, 2, adam};
};

}  // namespace gamesolve::checkers::train
