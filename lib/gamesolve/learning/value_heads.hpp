#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "gamesolve/learning/forecast.hpp"
#include "gamesolve/learning/quantized_layer.hpp"

// The end of a network for a game that is scored by a margin. One hidden layer turns the first
// layer into a value. A second, which is also told the target and how far the value lies above it,
// turns it into a forecast of the search. Margins are scaled to lie within about 64.
namespace gamesolve::learning {

inline constexpr int head_units = 16;
using HeadUnits = std::array<Floats, head_units / lanes>;

/// Far smaller than the weights, so that each stage of a game can have its own.
struct HeadBiases {
  HeadUnits value_units;
  HeadUnits forecast_units;
  Floats outputs;  ///< the forecast's three, then the value
};

template <int Width>
struct ValueHeads {
  using Layer = QuantizedLayer<Width, head_units>;
  using First = typename Layer::Input;
  using TargetInputs = std::array<float, 3>;

  /// The outputs' units, which keep the weights near 1.
  static constexpr float value_unit = 16;
  static constexpr float forecast_unit = 4;
  /// The value's last hidden unit has no ReLU. It is a shortcut from the first layer.
  static constexpr int linear_units = 1;

  /// The ReLU of the first layer, with a ceiling that keeps the next one's sums in range.
  [[gnu::always_inline]] static Shorts activated(Shorts sums) {
    constexpr std::int16_t highest = 65535 / Width;
    sums = sums > 0 ? sums : 0;
    return sums < highest ? sums : highest;
  }

  static TargetInputs target_inputs(float value, float threshold) {
    const float surplus = value - threshold;
    return {surplus / 12, 2 * surplus / (6 + std::abs(surplus)), threshold / 16};
  }

  /// A unit of `first` that is 1 is written as `scale`.
  [[gnu::always_inline]] float value(const First& first, float scale,
                                     const HeadBiases& biases) const {
    constexpr float any = std::numeric_limits<float>::lowest();
    constexpr HeadUnits least{Floats{}, Floats{0, 0, 0, 0, 0, 0, 0, any}};
    HeadUnits units = to_value_units(first, scale);
    for (std::size_t part = 0; part < units.size(); ++part) {
      units[part] += biases.value_units[part];
      units[part] = units[part] > least[part] ? units[part] : least[part];
    }
    return (dot(units, units_to_value) + biases.outputs[3]) * value_unit;
  }

  [[gnu::always_inline]] Forecast forecast(const First& first, float scale,
                                           const TargetInputs& target,
                                           const HeadBiases& biases) const {
    HeadUnits units = to_forecast_units(first, scale);
    for (std::size_t part = 0; part < units.size(); ++part) {
      units[part] += biases.forecast_units[part];
      for (std::size_t i = 0; i < target.size(); ++i)
        units[part] += target[i] * from_target[i][part];
      units[part] = relu(units[part]);
    }
    const auto output = [&](int i) {
      return (dot(units, units_to_forecast[i]) + biases.outputs[i]) * forecast_unit;
    };
    return {output(0), output(1), output(2)};
  }

  [[gnu::always_inline]] static float dot(const HeadUnits& a, const HeadUnits& b) {
    return sum_of(a[0] * b[0] + a[1] * b[1]);
  }

  Layer to_value_units;
  HeadUnits units_to_value;
  Layer to_forecast_units;
  std::array<HeadUnits, 3> from_target;
  std::array<HeadUnits, 3> units_to_forecast;
};

}  // namespace gamesolve::learning
