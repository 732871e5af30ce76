#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace gamesolve::learning {

/// A loss, and its derivative by the prediction.
struct Loss {
  float value;
  float gradient;

  Loss operator*(float weight) const { return {value * weight, gradient * weight}; }
};

/// Half the squared error up to `delta`, and linear beyond.
inline Loss huber(float prediction, float target, float delta) {
  const float error = prediction - target;
  const float clipped = std::clamp(error, -delta, delta);
  return {clipped * (error - clipped / 2), clipped};
}

/// The probability that base-2 log odds stand for.
inline float sigmoid(float log_odds) {
  return 1 / (1 + std::exp2(-log_odds));
}

/// In bits, of base-2 log odds against the true probability.
inline Loss cross_entropy(float log_odds, float probability) {
  const float softplus = std::max(log_odds, 0.0F) - std::log2(sigmoid(std::abs(log_odds)));
  return {softplus - probability * log_odds, sigmoid(log_odds) - probability};
}

/// The negative log likelihood of a count, but for a constant. It is least where exp(`log_mean`) is
/// the mean count. Beyond `mean_limit` it is linear, which clips the gradient.
inline Loss poisson(float log_mean, float count,
                    float mean_limit = std::numeric_limits<float>::max()) {
  const float mean = std::exp(log_mean);
  if (mean <= mean_limit) return {mean - count * log_mean, mean - count};
  return {mean_limit * (1 + log_mean - std::log(mean_limit)) - count * log_mean,
          mean_limit - count};
}

}  // namespace gamesolve::learning
