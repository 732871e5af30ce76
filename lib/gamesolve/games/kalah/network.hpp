#pragma once

#include <array>
#include <bit>
#include <string_view>

#include "gamesolve/games/kalah/features.hpp"
#include "gamesolve/learning/floats.hpp"

namespace gamesolve::kalah {

using learning::Floats;
using learning::lanes;
using learning::sum_of;

/// Two layers of ReLUs, both of which feed the value. This is the layout of data/kalah.weights,
/// which apps/train/kalah makes.
struct alignas(64) Network {
  static constexpr std::string_view format = "kalah margin 1";
  static constexpr int first_units = 64;
  static constexpr int second_units = 16;
  using First = std::array<Floats, first_units / lanes>;
  using Second = std::array<Floats, second_units / lanes>;

  /// In stones.
  float evaluate(const Features& features) const {
    First first{};
    for (const int feature : features) {
#pragma GCC unroll 8
      for (std::size_t part = 0; part < first.size(); ++part)
        first[part] += to_first[feature][part];
    }
    Floats value{};
#pragma GCC unroll 8
    for (std::size_t part = 0; part < first.size(); ++part) {
      first[part] = learning::relu(first[part]);
      value += first[part] * first_to_value[part];
    }
    // Four running sums, so that no addition waits for the one before.
    const auto units = std::bit_cast<std::array<float, first_units>>(first);
    std::array<Second, 4> sums{};
    for (int unit = 0; unit < first_units; unit += 4) {
#pragma GCC unroll 8
      for (int i = 0; i < 8; ++i)
        sums[i / 2][i % 2] += units[unit + i / 2] * to_second[unit + i / 2][i % 2];
    }
    Second second;
#pragma GCC unroll 2
    for (std::size_t part = 0; part < second.size(); ++part) {
      const Floats sum = sums[0][part] + sums[1][part] + sums[2][part] + sums[3][part];
      second[part] = learning::relu(sum);
      value += second[part] * second_to_value[part];
    }
    return sum_of(value);
  }

  std::array<First, feature_count> to_first;
  std::array<Second, first_units> to_second;
  First first_to_value;
  Second second_to_value;
};

}  // namespace gamesolve::kalah
