#pragma once

#include <array>
#include <string_view>

#include "gamesolve/games/othello/features.hpp"
#include "gamesolve/learning/value_heads.hpp"

// A small neural network that only orders moves and picks windows. The rows of a position's
// features are summed, and its heads turn that into a value and a forecast of the search. It counts
// in discs of an 8x8 board. apps/train/othello makes its weights.
namespace gamesolve::othello {

using learning::Forecast;

/// The layout of data/othello_network.bin.
struct alignas(64) Network {
  static constexpr std::string_view format = "othello order 2";
  static constexpr int width = 32;
  static constexpr float row_scale = 64;
  using Heads = learning::ValueHeads<width>;
  /// Each word holds the weight of a unit in its low byte, 128 too high and unsigned, and that of
  /// the unit 16 further on in its high byte.
  using Row = learning::Shorts;

  static constexpr int buckets = 8;
  /// Who can expect the last move changes what every feature is worth.
  static constexpr int bucket_of(int stage) {
    const int empties = stage % 64;
    return 2 * (int{empties > 12} + int{empties > 16} + int{empties > 22}) + empties % 2;
  }

  std::array<Row, Features::rows> rows;
  std::array<Heads, buckets> heads;
  std::array<learning::HeadBiases, Features::stages> biases;
};

const Network& trained_network();

/// What the network makes of one position. Values are in discs, for the side to move.
class Appraisal {
 public:
  Appraisal() = default;
  Appraisal(const Network& net, const Field& field, const Rules::State& state);

  /// The expected final margin.
  float value() const { return value_; }
  /// `threshold` divides success from failure. A search may have found a better `value` than
  /// value().
  Forecast forecast(float threshold, float value) const;
  Forecast forecast(float threshold) const { return forecast(threshold, value_); }

 private:
  alignas(32) Network::Heads::First first_;
  const Network::Heads* heads_;
  const learning::HeadBiases* biases_;
  float value_;
  float scale_;  ///< to the discs of an 8x8 board
};

}  // namespace gamesolve::othello
