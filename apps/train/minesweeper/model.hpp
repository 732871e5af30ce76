#pragma once

#include <cmath>

#include "gamesolve/learning/trainer.hpp"
#include "gamesolve/minesweeper/strategy/features.hpp"

namespace gamesolve::minesweeper::detail {

/// A network as layers that can be trained, on inputs standardized to mean 0 and variance 1.
template <class Net>
class Model {
 public:
  learning::Trainer trainer;

  /// The means and variances are those of the `description` members of `samples`.
  template <class Samples>
  Model(const Samples& samples, int batch_size, Random& random)
      : trainer(batch_size, {.beta2 = 0.998F, .epsilon = 1e-10F}) {
    const auto count = static_cast<double>(samples.size());
    for (int i = 0; i < Net::inputs; ++i) {
      double sum = 0;
      double squares = 0;
      for (const auto& sample : samples) {
        const double value = sample.description.input[i];
        sum += value;
        squares += value * value;
      }
      means_[i] = static_cast<float>(sum / count);
      scales_[i] =
          static_cast<float>(1 / std::sqrt(squares / count - means_[i] * means_[i] + 1e-4));
    }
    hidden_.randomize(random, 0.15);
  }

  /// What the network adds to the description's baseline.
  learning::Tensor<1>& correction(learning::Tape& tape, const Description<Net>& description) {
    learning::Vector<Net::inputs> input;
    for (int i = 0; i < Net::inputs; ++i)
      input[i] = (description.input[i] - means_[i]) * scales_[i];
    auto& hidden = tape.relu(tape.bias(biases_, tape.linear(hidden_, tape.input(input))), 1);
    return tape.scale(tape.linear(output_, hidden), output_scale);
  }

  /// The same function of the raw inputs.
  Net network() const {
    Net net;
    for (int unit = 0; unit < Net::units; ++unit) {
      net.outputs[unit] = output_.weights(0)[unit] * output_scale;
      net.biases[unit] = biases_[0][unit];
      for (int i = 0; i < Net::inputs; ++i) {
        net.weights[i][unit] = hidden_.weights(unit)[i] * scales_[i];
        net.biases[unit] -= net.weights[i][unit] * means_[i];
      }
    }
    return net;
  }

 private:
  static constexpr float output_scale = 0.1F;  ///< corrections are small
  static constexpr learning::Update adam{learning::Method::adam, 0.003F};

  learning::Linear<Net::inputs, Net::units> hidden_{trainer.optimizer, 1, adam};
  learning::Embedding<Net::units> biases_{trainer.optimizer, 1, adam};
  learning::Linear<Net::units, 1> output_{trainer.optimizer, 1, adam};
  typename Net::Input means_{};
  typename Net::Input scales_{};
};

}  // namespace gamesolve::minesweeper::detail
