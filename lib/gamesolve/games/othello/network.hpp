#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "gamesolve/games/othello/features.hpp"
#include "gamesolve/learning/floats.hpp"
#include "gamesolve/learning/forecast.hpp"

// A small neural network that only orders moves and picks windows. The rows of a position's
// features are summed and put through a ReLU. One hidden layer turns that into a value, and a
// second, which is also told the target and how far the value lies above it, into a forecast of the
// search. It counts in discs of an 8x8 board. apps/train/othello makes its weights.
namespace gamesolve::othello {

using learning::Floats;
using learning::Forecast;

/// One layer's units.
template <int count>
using Units = std::array<Floats, count / learning::lanes>;

/// The layers after the first.
struct Heads {
  static constexpr int width = 32;
  static constexpr int hidden = 16;
  using First = Units<width>;
  using Hidden = Units<hidden>;
  using Layer = std::array<Hidden, width>;
  using TargetInputs = std::array<float, 3>;

  /// The outputs' units, which keep the weights near 1.
  static constexpr float value_unit = 16;
  static constexpr float forecast_unit = 4;

  static TargetInputs target_inputs(float value, float threshold) {
    const float surplus = value - threshold;
    return {surplus / 12, 2 * surplus / (6 + std::abs(surplus)), threshold / 16};
  }

  [[gnu::always_inline]] static Hidden times(const Layer& layer, const First& first, Hidden start) {
    // Several running sums, so that no addition waits for the one before.
    constexpr int chains = 64 / hidden;
    std::array<Hidden, chains> sums{start};
    const auto* units = reinterpret_cast<const float*>(first.data());
#pragma GCC unroll 32
    for (int unit = 0; unit < width; ++unit) {
#pragma GCC unroll 4
      for (std::size_t part = 0; part < start.size(); ++part) {
        sums[unit % chains][part] += units[unit] * layer[unit][part];
      }
    }
#pragma GCC unroll 4
    for (std::size_t part = 0; part < start.size(); ++part) {
      for (int chain = 1; chain < chains; ++chain) sums[0][part] += sums[chain][part];
    }
    return sums[0];
  }

  template <std::size_t parts>
  [[gnu::always_inline]] static Floats products(const std::array<Floats, parts>& a,
                                                const std::array<Floats, parts>& b) {
    Floats sum = a[0] * b[0];
    for (std::size_t part = 1; part < parts; ++part) sum += a[part] * b[part];
    return sum;
  }

  [[gnu::always_inline]] Hidden value_units(const First& first, int stage) const {
    Hidden units = times(to_value_units, first, stages[stage].value_units);
    for (Floats& part : units) part = learning::relu(part);
    return units;
  }

  [[gnu::always_inline]] float value(const First& first, const Hidden& units, int stage) const {
    const Floats sum = products(first, first_to_value) + products(units, units_to_value);
    return (learning::sum_of(sum) + stages[stage].outputs[3]) * value_unit;
  }

  [[gnu::always_inline]] Hidden forecast_units(const First& first, const TargetInputs& target,
                                               int stage) const {
    Hidden units = times(to_forecast_units, first, stages[stage].forecast_units);
    for (std::size_t part = 0; part < units.size(); ++part) {
      for (std::size_t i = 0; i < target.size(); ++i)
        units[part] += target[i] * from_target[i][part];
      units[part] = learning::relu(units[part]);
    }
    return units;
  }

  [[gnu::always_inline]] Forecast forecast(const Hidden& units, int stage) const {
    const auto output = [&](int i) {
      return (learning::sum_of(products(units, units_to_forecast[i])) + stages[stage].outputs[i]) *
             forecast_unit;
    };
    return {output(0), output(1), output(2)};
  }

  /// The biases.
  struct Stage {
    Hidden value_units;
    Hidden forecast_units;
    Floats outputs;  ///< the forecast's three, then the value
  };

  Layer to_value_units;
  First first_to_value;
  Hidden units_to_value;
  Layer to_forecast_units;
  std::array<Hidden, 3> from_target;
  std::array<Hidden, 3> units_to_forecast;
  std::array<Stage, Features::stages> stages;
};

/// The layout of data/othello_network.bin.
struct alignas(64) Network {
  static constexpr std::string_view format = "othello order 1";
  static constexpr float row_scale = 64;
  /// Bytes 4i to 4i + 3 hold the weights of units i, 16 + i, 8 + i and 24 + i. The first and third
  /// are 128 too high, and unsigned.
  using Row = std::int16_t __attribute__((vector_size(32)));

  Heads heads;
  std::array<Row, Features::rows> rows;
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
  Heads::First first_;
  const Heads* heads_;
  int stage_;
  float value_;
  float scale_;  ///< to the discs of an 8x8 board
};

}  // namespace gamesolve::othello
