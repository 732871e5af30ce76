#pragma once

#include <algorithm>
#include <cmath>
#include <memory>

namespace gamesolve::training {

/// Fits a struct that holds nothing but floats.
template <class Parameters>
class Adam {
 public:
  Parameters& weights() { return *weights_; }
  const Parameters& weights() const { return *weights_; }
  /// The gradient is summed here until the next step.
  Parameters& slopes() { return *slopes_; }

  /// No weight grows past `limit`.
  void step(float rate, float limit) {
    ++steps_;
    rate *= std::min(1.0F, static_cast<float>(steps_) / 300);
    const auto flat = [](auto& parameters) { return reinterpret_cast<float*>(parameters.get()); };
    float* __restrict weights = flat(weights_);
    float* __restrict slopes = flat(slopes_);
    float* __restrict means = flat(means_);
    float* __restrict squares = flat(squares_);
    for (std::size_t i = 0; i < sizeof(Parameters) / sizeof(float); ++i) {
      // The small terms keep an unused weight's averages out of the slow denormal range.
      means[i] += 0.1F * (slopes[i] - means[i]) + 1e-20F;
      squares[i] += 0.005F * (slopes[i] * slopes[i] - squares[i]) + 1e-8F;
      const float moved = weights[i] * (1 - 0.01F * rate) - rate * means[i] / std::sqrt(squares[i]);
      weights[i] = std::min(std::max(moved, -limit), limit);
      slopes[i] = 0;
    }
  }

 private:
  std::unique_ptr<Parameters> weights_ = std::make_unique<Parameters>();
  std::unique_ptr<Parameters> slopes_ = std::make_unique<Parameters>();
  std::unique_ptr<Parameters> means_ = std::make_unique<Parameters>();
  std::unique_ptr<Parameters> squares_ = std::make_unique<Parameters>();
  int steps_ = 0;
};

}  // namespace gamesolve::training
