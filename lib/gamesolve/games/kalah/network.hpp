#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "gamesolve/games/kalah/features.hpp"
#include "gamesolve/learning/value_heads.hpp"

// A small neural network that only orders moves and estimates. apps/train/kalah makes its weights.
namespace gamesolve::kalah {

using learning::Forecast;

/// The layout of data/kalah.weights.
struct alignas(64) Network {
  static constexpr std::string_view format = "kalah margin 2";
  static constexpr int width = 128;
  static constexpr float row_scale = 128;
  /// What a stone counts for in the heads.
  static constexpr float per_stone = 3;
  using Heads = learning::ValueHeads<width>;

  /// The value's stage is the number of stones in the pits. The forecast's is how many more those
  /// are than the endgame table holds.
  static constexpr int stages = 64;
  static constexpr int stage_of(int stones) { return std::clamp(stones, 0, stages - 1); }

  std::array<std::array<learning::Shorts, width / 16>, feature_count> rows;
  std::array<Heads, 1> heads;
  std::array<learning::HeadBiases, stages> biases;
};

const Network& trained_network();

/// What the network makes of one board, whose stores do not matter.
class Appraisal {
 public:
  Appraisal(const Network& net, const Variant& variant, SmallRow own, SmallRow other)
      : Appraisal(net, variant, own, other, (own + other).stones()) {}
  Appraisal(const Network& net, const Variant& variant, LargeRow own, LargeRow other);

  /// How many more of the stones in the pits the side to move is likely to get than the other.
  float value() const { return value_; }
  /// Of a search that asks whether that is at least `target`, with an endgame table of
  /// `solved_stones`.
  Forecast forecast(int target, int solved_stones) const;

  /// The margin is odd or even as the stones are, so success and failure part between two that it
  /// can be.
  static int threshold(int target, int stones) { return target - 1 + ((target ^ stones) & 1); }

 private:
  Appraisal(const Network& net, const Variant& variant, SmallRow own, SmallRow other, int stones);

  alignas(32) Network::Heads::First first_;
  const Network* net_;
  int stones_;
  float value_;
};

}  // namespace gamesolve::kalah
