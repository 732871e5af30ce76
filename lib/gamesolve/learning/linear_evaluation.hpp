#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

// A tapered linear evaluation: each feature has a weight for the opening and one for the ending. A
// game describes a state by calling `add(feature, count)`, with negative counts for the waiting
// side, and returns its phase. apps/train/evaluation fits the weights by self-play.
namespace gamesolve::learning {

/// The phase of an opening. An ending's is 0.
inline constexpr int opening_phase = 256;
/// A weight of so much doubles the odds of winning. An evaluation's unit is a hundredth of that.
inline constexpr int weight_per_bit = 1600;

template <int Features>
struct LinearEvaluation {
  static constexpr int feature_count = Features;
  std::array<std::array<std::int16_t, 2>, Features> weights;

  /// `describe(add)` gives the features and returns the phase.
  template <class Describe>
  int value(Describe describe) const {
    constexpr int highest = 7000;
    int opening = 0;
    int ending = 0;
    const int phase = describe([&](int feature, int count) {
      opening += count * weights[feature][0];
      ending += count * weights[feature][1];
    });
    const int sum = (opening * phase + ending * (opening_phase - phase)) / opening_phase;
    return std::clamp(sum / (weight_per_bit / 100), -highest, highest);
  }
};

}  // namespace gamesolve::learning
