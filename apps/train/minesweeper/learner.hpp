#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <span>

#include "gamesolve/core/random.hpp"
#include "gamesolve/minesweeper/strategy/features.hpp"

namespace gamesolve::minesweeper::detail {

/// Fits a network by Adam, on inputs scaled to mean 0 and variance 1.
template <class Net>
class Learner {
 public:
  struct Pass {
    typename Net::Input input;
    typename Net::Layer layer;
    float log_value;
  };

  /// The scales come from the `description` members of `examples`.
  template <class Examples>
  Learner(const Examples& examples, Random& random) {
    const auto count = static_cast<double>(examples.size());
    for (int i = 0; i < Net::inputs; ++i) {
      double sum = 0;
      double squares = 0;
      for (const auto& example : examples) {
        const double value = example.description.input[i];
        sum += value;
        squares += value * value;
      }
      means_[i] = static_cast<float>(sum / count);
      scales_[i] =
          static_cast<float>(1 / std::sqrt(squares / count - means_[i] * means_[i] + 1e-4));
      for (float& weight : net_.weights[i])
        weight = static_cast<float>((random.fraction() - 0.5) * 0.3);
    }
  }

  Pass forward(const Description<Net>& description) const {
    Pass pass;
    for (int i = 0; i < Net::inputs; ++i)
      pass.input[i] = (description.input[i] - means_[i]) * scales_[i];
    pass.layer = net_.activate(pass.input);
    pass.log_value = description.rule_of_thumb + output_scale * net_.output_of(pass.layer);
    return pass;
  }

  /// `slope` is the derivative of the loss by the pass's log value.
  void backward(const Pass& pass, float slope) {
    typename Net::Layer slopes;
    for (int unit = 0; unit < Net::units; ++unit) {
      slopes[unit] = pass.layer[unit] != 0 ? slope * net_.outputs[unit] : 0;
      gradient_.outputs[unit] += slope * pass.layer[unit];
      gradient_.biases[unit] += slopes[unit];
    }
    for (int i = 0; i < Net::inputs; ++i) {
#pragma GCC unroll 4
      for (int unit = 0; unit < Net::units; ++unit)
        gradient_.weights[i][unit] += slopes[unit] * pass.input[i];
    }
  }

  void step(float rate, float decay) {
    auto values = std::bit_cast<Flat>(net_);
    const auto gradient = std::bit_cast<Flat>(gradient_);
    warmth_ += 0.002F * (1 - warmth_);
    for (std::size_t i = 0; i < values.size(); ++i) {
      momentum_[i] += 0.1F * (gradient[i] - momentum_[i]);
      energy_[i] += 0.002F * (gradient[i] * gradient[i] - energy_[i]);
      values[i] -=
          rate * (momentum_[i] / std::sqrt(energy_[i] / warmth_ + 1e-8F) + decay * values[i]);
    }
    net_ = std::bit_cast<Net>(values);
    gradient_ = {};
  }

  /// The same function of unscaled inputs.
  Net network() const {
    Net plain = net_;
    for (int unit = 0; unit < Net::units; ++unit) {
      plain.outputs[unit] *= output_scale;
      for (int i = 0; i < Net::inputs; ++i) {
        plain.weights[i][unit] *= scales_[i];
        plain.biases[unit] -= plain.weights[i][unit] * means_[i];
      }
    }
    return plain;
  }

 private:
  using Flat = std::array<float, sizeof(Net) / sizeof(float)>;
  static constexpr float output_scale = 0.1F;  ///< corrections are small

  Net net_;
  Net gradient_;
  Flat momentum_{};
  Flat energy_{};
  float warmth_ = 0;
  typename Net::Input means_{};
  typename Net::Input scales_{};
};

}  // namespace gamesolve::minesweeper::detail
