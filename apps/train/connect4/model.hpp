#pragma once

#include <cmath>
#include <cstdint>

#include "gamesolve/games/connect4/network.hpp"
#include "gamesolve/learning/proof_costs.hpp"
#include "gamesolve/learning/trainer.hpp"

namespace gamesolve::connect4 {

struct Sample {
  Inputs<std::uint64_t> inputs;
  const Frame* frame;
  learning::Label label;
};

/// The network in floating point.
class Model {
 public:
  /// The limit keeps the quantized sums from overflowing.
  learning::Trainer trainer{1024, {.weight_limit = 4, .warmup_steps = 300}};

  explicit Model(Random& random) {
    first_.randomize(random, 0.1);
    second_.randomize(random, std::sqrt(3.0 / width));
    second_biases_.randomize(random, 0, 0.2);
    outputs_.randomize(random, std::sqrt(3.0 / depth));
  }

  void forward(learning::Tape& tape, const Sample& sample) {
    FixedList<int, 64 * InputRows::plane_count> rows;
    sample.inputs.each_row(*sample.frame, [&](int row) { rows.push_back(row); });
    const int bucket = sample.inputs.bucket;
    auto& first = tape.relu(tape.embed(first_, rows));
    auto& second =
        tape.relu(tape.bias(second_biases_, tape.linear(second_, first, bucket), bucket));
    auto& outputs = tape.bias(output_biases_, tape.linear(outputs_, second, bucket), bucket);
    sample.label.add_loss(tape, outputs, output_scale, 0.25F);
  }

  void quantize(Network& net) const {
    const auto rounded = [](float value) { return static_cast<std::int16_t>(std::lround(value)); };
    for (int row = 0; row < InputRows::total; ++row) {
      for (int i = 0; i < width; ++i) net.rows[row][i] = rounded(first_[row][i] * net.first_scale);
    }
    for (int bucket = 0; bucket < InputRows::buckets; ++bucket) {
      Network::Head& head = net.heads[bucket];
      head.second.quantize(second_, bucket);
      for (int j = 0; j < depth; ++j) {
        head.biases[j] = second_biases_[bucket][j];
        for (int k = 0; k < 3; ++k)
          head.outputs[k][j] = outputs_.weights(k, bucket)[j] * output_scale;
      }
      for (int k = 0; k < 3; ++k) head.output_biases[k] = output_biases_[bucket][k] * output_scale;
    }
  }

 private:
  static constexpr int width = Network::width;
  static constexpr int depth = Network::depth;
  static constexpr float output_scale = 4;
  static constexpr learning::Update adam{learning::Method::adam, 2e-3F};

  learning::Embedding<width> first_{trainer.optimizer, InputRows::total, adam};
  learning::Linear<width, depth> second_{trainer.optimizer, InputRows::buckets, adam};
  learning::Embedding<depth> second_biases_{trainer.optimizer, InputRows::buckets, adam};
  learning::Linear<depth, 3> outputs_{trainer.optimizer, InputRows::buckets, adam};
  learning::Embedding<3> output_biases_{trainer.optimizer, InputRows::buckets, adam};
};

}  // namespace gamesolve::connect4
