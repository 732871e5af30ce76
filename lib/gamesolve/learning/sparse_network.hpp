#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

// This header holds no vector code, so the search's installed templates may include it.
namespace gamesolve::learning {

/// A small network whose size is chosen at run time and that learns one sample at a time: sparse
/// features, a hidden layer of ReLUs, and any number of outputs, such as a value or one for each
/// move. On one build, the same seed and samples give the same weights. Threads may share the const
/// members while none learns.
class SparseNetwork {
 public:
  static constexpr int hidden_units = 64;
  /// The numbers of the features that are present, each below the network's `features`.
  using Features = std::span<const int>;

  /// Every output is 0 at first.
  SparseNetwork(int features, int outputs, std::uint64_t seed);
  SparseNetwork(SparseNetwork&&) noexcept;
  SparseNetwork& operator=(SparseNetwork&&) noexcept;
  ~SparseNetwork();

  float predict(Features features, int output = 0) const;
  /// Writes a value for each of `outputs`, at little more than the cost of one.
  void predict(Features features, std::span<const int> outputs, std::span<float> values) const;

  /// Moves an output towards `target`, which should be of the order of 1. Returns the Huber loss.
  float learn_value(Features features, int output, float target, float learning_rate);
  /// Raises `outputs[chosen]` against the rest of `outputs`. Returns the softmax cross-entropy.
  float learn_choice(Features features, std::span<const int> outputs, int chosen,
                     float learning_rate);

  std::vector<float> weights() const;
  /// False, and nothing changes, unless they are finite and as many as weights() gives.
  bool set_weights(std::span<const float> weights);

 private:
  struct Model;
  std::unique_ptr<Model> model_;
};

}  // namespace gamesolve::learning
