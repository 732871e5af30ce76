#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <vector>

#include "gamesolve/learning/vector.hpp"

namespace gamesolve::learning {

enum class Method {
  /// AdamW: gradients are summed over a batch, and then every weight moves.
  adam,
  /// Stochastic gradient descent: each sample at once moves the rows that it uses, and no other.
  sgd,
  /// The same, with a rate for each row that falls as 1 / sqrt(1 + its updates / 1000), to a
  /// twentieth. For a large embedding in which some features are far rarer than others.
  annealed_sgd,
};

/// How one layer learns.
struct Update {
  Method method;
  float learning_rate;
};

struct AdamSettings {
  float beta2 = 0.995F;
  float epsilon = 2e-6F;  ///< added under the square root
  float weight_decay = 0.01F;
  float weight_limit = std::numeric_limits<float>::max();
  int warmup_steps = 1;  ///< the learning rate rises linearly over so many
};

/// Moves the weights of every Matrix that was made with it, and must outlive them.
class Optimizer {
 public:
  explicit Optimizer(const AdamSettings& settings = {}) : adam(settings) {}
  Optimizer(const Optimizer&) = delete;
  Optimizer& operator=(const Optimizer&) = delete;

  AdamSettings adam;
  /// Multiplies every layer's learning rate. A schedule sets it.
  float rate_scale = 1;

  /// Ends a batch: applies the gradients that were summed for Adam, and zeroes them.
  void step() {
    ++steps_;
    bias_correction_ += (1 - adam.beta2) * (1 - bias_correction_);
    const float warmup =
        std::min(1.0F, static_cast<float>(steps_) / static_cast<float>(adam.warmup_steps));
    for (Group& group : groups_) step(group, group.learning_rate * rate_scale * warmup);
  }

 private:
  template <int Width>
  friend class Matrix;

  struct Group {
    std::span<float> weights;
    std::span<float> gradients;
    float learning_rate;
    std::vector<float> first_moments = std::vector<float>(weights.size());
    std::vector<float> second_moments = std::vector<float>(weights.size());
  };

  // The compiler vectorizes this loop only under -fno-math-errno.
  void step(Group& group, float rate) const {
    constexpr float beta1 = 0.9F;
    constexpr float tiny = 1e-20F;  // keeps an unused weight's moments from becoming denormal
    const AdamSettings settings = adam;
    const float correction = 1 / bias_correction_;
    const std::size_t size = group.weights.size();
    float* __restrict weights = group.weights.data();
    float* __restrict gradients = group.gradients.data();
    float* __restrict first = group.first_moments.data();
    float* __restrict second = group.second_moments.data();
    for (std::size_t i = 0; i < size; ++i) {
      first[i] += (1 - beta1) * (gradients[i] - first[i]) + tiny;
      second[i] += (1 - settings.beta2) * (gradients[i] * gradients[i] - second[i]) + tiny;
      const float direction = first[i] / std::sqrt(second[i] * correction + settings.epsilon);
      const float moved = weights[i] - rate * (direction + settings.weight_decay * weights[i]);
      weights[i] = std::min(std::max(moved, -settings.weight_limit), settings.weight_limit);
      gradients[i] = 0;
    }
  }

  std::vector<Group> groups_;
  long steps_ = 0;
  float bias_correction_ = 0;  ///< 1 - beta2 ^ steps
};

/// Trainable rows of weights, zero at first.
template <int Width>
class Matrix {
 public:
  Matrix(Optimizer& optimizer, int rows, Update update)
      : optimizer_(optimizer),
        update_(update),
        weights_(rows),
        gradients_(update.method == Method::adam ? rows : 0),
        row_rates_(update.method == Method::annealed_sgd ? rows : 0, 1.0F) {
    if (gradients_.empty()) return;
    optimizer.groups_.push_back({flat(weights_), flat(gradients_), update.learning_rate});
  }
  Matrix(const Matrix&) = delete;
  Matrix& operator=(const Matrix&) = delete;

  int rows() const { return static_cast<int>(weights_.size()); }
  Vector<Width>& operator[](int row) { return weights_[row]; }
  const Vector<Width>& operator[](int row) const { return weights_[row]; }
  /// Under Adam, the sum since the last step.
  const Vector<Width>& gradient(int row) const { return gradients_[row]; }

  void randomize(Random& random, double radius, double mean = 0) {
    for (Vector<Width>& row : weights_) row.randomize(random, radius, mean);
  }

  /// Takes one sample's gradient for a row, which is `factor` times `gradient`.
  void add_gradient(int row, const Vector<Width>& gradient, float factor = 1) {
    if (update_.method == Method::adam) return gradients_[row].add(gradient, factor);
    if (update_.method == Method::annealed_sgd) {
      float& rate = row_rates_[row];
      factor *= rate;
      rate = std::max(rate - rate * rate * rate * (1.0F / 2000), 0.05F);
    }
    weights_[row].add(gradient, -factor * update_.learning_rate * optimizer_.rate_scale);
  }

 private:
  static std::span<float> flat(std::vector<Vector<Width>>& rows) {
    return {&rows[0][0], rows.size() * Vector<Width>::part_count * lanes};
  }

  const Optimizer& optimizer_;
  Update update_;
  std::vector<Vector<Width>> weights_;
  std::vector<Vector<Width>> gradients_;
  std::vector<float> row_rates_;
};

}  // namespace gamesolve::learning
