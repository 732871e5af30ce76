#pragma once

#include <array>
#include <memory>
#include <vector>

#include "gamesolve/core/random.hpp"
#include "gamesolve/learning/optimizer.hpp"
#include "gamesolve/search/guide/network.hpp"

namespace gamesolve::detail::guide {

using Outputs = std::array<float, outputs>;

/// A network in training, with a buffer of recent samples that it replays in random order.
class Student {
 public:
  /// The loss's derivatives by the outputs.
  using Gradient = Outputs (*)(const Outputs& predicted, const Outputs& label);

  /// Starts from `known` if it is given, and else at random.
  Student(const Features& features, Gradient gradient, const Network* known);

  /// Adds a sample, and learns from one of the buffer.
  void learn(Input input, const Outputs& label);
  /// What it has learned so far.
  std::shared_ptr<const Network> network() const;

  /// Multiplies the learning rate.
  float rate_scale = 1;

 private:
  using Row = learning::Vector<hidden_units>;

  struct Side {
    explicit Side(int rows);

    learning::Optimizer optimizer;
    learning::Matrix<hidden_units> weights;
    int batched = 0;
  };

  void train_on(Input input, const Outputs& label);
  float unit_of(int row) const;

  Features features_;
  Gradient gradient_;
  std::array<Side, 2> sides_;
  Random random_{1};
  std::vector<Word> inputs_;
  std::vector<Outputs> labels_;
  std::size_t added_ = 0;
};

}  // namespace gamesolve::detail::guide
