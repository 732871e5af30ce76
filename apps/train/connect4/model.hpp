#pragma once

#include <cmath>
#include <cstdint>

#include "gamesolve/games/connect4/network.hpp"
#include "gamesolve/learning/proof_costs.hpp"
#include "gamesolve/learning/trainer.hpp"

namespace gamesolve::connect4 {

struct Sample {
  Inputs inputs;
  learning::Label label;
};

/// The network in floating point.
class Model {
 public:
  /// The limit keeps the quantized sums from overflowing.
  learning::Trainer trainer{512, {.weight_limit = 4, .warmup_steps = 300}};

  explicit Model(Random& random) {
    first_.randomize(random, 0.1);
    second_.randomize(random, std::sqrt(3.0 / width));
    second_biases_.randomize(random, 0, 0.2);
    outputs_.randomize(random, std::sqrt(3.0 / depth));
  }

  void forward(learning::Tape& tape, const Sample& sample) {
    const Inputs& inputs = sample.inputs;
    FixedList<int, Inputs::rows> rows;
    rows.push_back(inputs.target_row);
    rows.push_back(inputs.horizon_row);
    for (int plane = 0; plane < Inputs::plane_count; ++plane) {
      for (std::uint64_t rest = inputs.planes[plane]; rest != 0; rest &= rest - 1) {
        rows.push_back(64 * plane + lowest_index(rest));
      }
    }
    const int bucket = inputs.bucket;
    auto& first = tape.relu(tape.embed(first_, rows));
    auto& second =
        tape.relu(tape.bias(second_biases_, tape.linear(second_, first, bucket), bucket));
    auto& outputs = tape.bias(output_biases_, tape.linear(outputs_, second, bucket), bucket);
    sample.label.add_loss(tape, outputs, output_scale, 0.25F);
  }

  void quantize(Network& net) const {
    const auto rounded = [](float value) { return static_cast<std::int16_t>(std::lround(value)); };
    for (int row = 0; row < Inputs::rows; ++row) {
      for (int i = 0; i < width; ++i) net.rows[row][i] = rounded(first_[row][i] * net.first_scale);
    }
    for (int bucket = 0; bucket < Inputs::buckets; ++bucket) {
      Network::Head& head = net.heads[bucket];
      for (int j = 0; j < depth; ++j) {
        for (int i = 0; i < width; ++i) {
          head.weights[i / 2][j][i % 2] = rounded(second_.weights(j, bucket)[i] * net.second_scale);
        }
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

  learning::Embedding<width> first_{trainer.optimizer, Inputs::rows, adam};
  learning::Linear<width, depth> second_{trainer.optimizer, Inputs::buckets, adam};
  learning::Embedding<depth> second_biases_{trainer.optimizer, Inputs::buckets, adam};
  learning::Linear<depth, 3> outputs_{trainer.optimizer, Inputs::buckets, adam};
  learning::Embedding<3> output_biases_{trainer.optimizer, Inputs::buckets, adam};
};

}  // namespace gamesolve::connect4
