#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace gamesolve::minesweeper::detail {

/// One hidden layer of ReLUs, but for its last unit, which is linear.
template <int Inputs, int Units>
struct Network {
  static constexpr int inputs = Inputs;
  static constexpr int units = Units;
  using Input = std::array<float, Inputs>;
  using Layer = std::array<float, Units>;

  std::array<Layer, Inputs> weights{};
  Layer biases{};
  Layer outputs{};

  Layer activate(const Input& input) const {
    Layer sums = biases;
    for (int i = 0; i < Inputs; ++i) {
#pragma GCC unroll 4
      for (int unit = 0; unit < Units; ++unit) sums[unit] += weights[i][unit] * input[i];
    }
    const float linear = sums.back();
    for (float& sum : sums) sum = std::max(sum, 0.0F);
    sums.back() = linear;
    return sums;
  }
  float output_of(const Layer& layer) const {
    float sum = 0;
    for (int unit = 0; unit < Units; ++unit) sum += outputs[unit] * layer[unit];
    return sum;
  }
  float operator()(const Input& input) const { return output_of(activate(input)); }
};

/// What the guesser has learnt from its own games, by apps/train/minesweeper. Each network
/// corrects the logarithm of a heuristic baseline, so all zeros already play tolerably.
struct Judgement {
  static constexpr std::string_view format = "minesweeper judgement 1";

  Network<20, 16> glance;   ///< which cells deserve a closer look
  Network<44, 32> outlook;  ///< the chance of winning once a guess has survived

  static const Judgement& built_in();
};

}  // namespace gamesolve::minesweeper::detail
