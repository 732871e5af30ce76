#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "gamesolve/learning/forecast.hpp"
#include "gamesolve/search/guide/features.hpp"

namespace gamesolve::detail::guide {

inline constexpr int hidden_units = 128;
inline constexpr int outputs = 3;

struct alignas(64) Units : std::array<std::int16_t, hidden_units> {};

/// One hidden layer over the features, for each side to move, in fixed point.
struct Network {
  static constexpr float unit = 256;
  static constexpr float output_unit = 1024;

  /// A side's rows: one for each feature, the hidden biases, one for each output, and last the
  /// outputs' biases.
  int rows() const { return features.count() + outputs + 2; }

  Features features;
  int scale = 1;  ///< the score that an evaluation of 1 stands for, under Scoring::margin
  std::uint64_t samples = 0;  ///< that it has learned from
  std::array<std::vector<Units>, 2> sides{};
};

/// Runs a network on one thread. It keeps the hidden layer of the last input and adds only the
/// difference, which is small between neighbours in a search.
class Reader {
 public:
  /// Null sets the network aside.
  void use(const std::shared_ptr<const Network>& network);
  explicit operator bool() const { return network_ != nullptr; }
  MoveDetail detail() const { return network_->features.detail(); }
  int scale() const { return network_->scale; }

  /// For the side to move.
  learning::Forecast forecast(const Word* input);
  /// The first output alone, which is all that an evaluation has.
  float value(const Word* input);
  /// Higher for a move that promises a cheaper proof.
  int priority(const Word* input, bool same_side);

 private:
  struct Memory {
    Units hidden;
    std::vector<Word> bits;
  };

  template <int Outputs>
  std::array<float, Outputs> run(const Word* input);

  std::shared_ptr<const Network> network_;
  std::array<Memory, 2> last_;
};

}  // namespace gamesolve::detail::guide
