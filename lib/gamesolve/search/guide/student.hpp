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

  struct Schedule {
    float learning_rate;
    int batch;
    int buffer;
    float annealing;  ///< the rate falls as 1 / sqrt(1 + samples / annealing)
  };

  /// A network without weights starts at random.
  Student(const Network& first, Gradient gradient, const Schedule& schedule);

  /// Adds a sample, and learns from one of the buffer.
  void learn(Input input, const Outputs& label);
  /// What it has learned so far.
  const std::shared_ptr<const Network>& network();
  /// The same, or as it was a few samples ago, which saves making it.
  const std::shared_ptr<const Network>& recent();
  /// Whatever those gave last, or null. Unlike them it has no bearing on what follows.
  const std::shared_ptr<const Network>& last_given() const { return network_; }

 private:
  using Row = learning::Vector<hidden_units>;

  struct Side {
    Side(int rows, float learning_rate);

    learning::Optimizer optimizer;
    learning::Matrix<hidden_units> weights;
    int batched = 0;
  };

  void train_on(Input input, const Outputs& label);
  float unit_of(int row) const;

  Features features_;
  int scale_;
  std::uint64_t samples_;
  Gradient gradient_;
  Schedule schedule_;
  std::array<Side, 2> sides_;
  Random random_{1};
  std::vector<Word> inputs_;
  std::vector<Outputs> labels_;
  std::size_t added_ = 0;
  std::shared_ptr<const Network> network_;
};

}  // namespace gamesolve::detail::guide
