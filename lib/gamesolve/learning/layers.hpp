#pragma once

#include <span>

#include "gamesolve/learning/optimizer.hpp"

// The layers that have weights. Calling one only evaluates it; a Tape also trains it.
namespace gamesolve::learning {

/// A layer over sparse features: the sum of a row for each feature that is present. With a single
/// row, or one for each bucket, it is a bias.
template <int Width>
class Embedding : public Matrix<Width> {
 public:
  using Matrix<Width>::Matrix;

  Vector<Width> operator()(std::span<const int> features) const {
    Vector<Width> sum;
    for (const int feature : features) sum.add((*this)[feature]);
    return sum;
  }
};

/// A fully connected layer without a bias. It has separate weights for each bucket, such as a stage
/// of the game.
template <int Inputs, int Outputs>
class Linear : public Matrix<Inputs> {
 public:
  Linear(Optimizer& optimizer, int buckets, Update update)
      : Matrix<Inputs>(optimizer, buckets * Outputs, update) {}

  static int row_of(int output, int bucket) { return bucket * Outputs + output; }
  const Vector<Inputs>& weights(int output, int bucket = 0) const {
    return (*this)[row_of(output, bucket)];
  }

  /// A column of the matrix, for kernels that store it by input.
  Vector<Outputs> weights_from(int input, int bucket = 0) const {
    Vector<Outputs> column;
    for (int i = 0; i < Outputs; ++i) column[i] = weights(i, bucket)[input];
    return column;
  }

  Vector<Outputs> operator()(const Vector<Inputs>& input, int bucket = 0) const {
    Vector<Outputs> result;
    for (int i = 0; i < Outputs; ++i) result[i] = weights(i, bucket).dot(input);
    return result;
  }
};

}  // namespace gamesolve::learning
