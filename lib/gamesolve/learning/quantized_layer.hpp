#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#if defined(__AVX2__)
#include <immintrin.h>
#endif

#include "gamesolve/learning/floats.hpp"

namespace gamesolve::learning {

/// Sixteen units of a quantized layer.
using Shorts = std::int16_t __attribute__((vector_size(32)));

/// A fully connected layer without a bias, in 16-bit integers. The caller's scales must keep each
/// sum within 32 bits.
template <int Inputs, int Outputs>
struct alignas(32) QuantizedLayer {
  static constexpr float weight_scale = 1024;
  using Input = std::array<std::int16_t, Inputs>;
  using Sums = std::array<std::int32_t, Outputs>;
  using Output = std::array<Floats, Outputs / lanes>;

  /// By pairs of inputs, which one instruction multiplies and adds.
  std::int16_t weights[Inputs / 2][Outputs][2];

  /// Takes the weights of one bucket of a Linear.
  void quantize(const auto& linear, int bucket = 0) {
    for (int output = 0; output < Outputs; ++output) {
      for (int input = 0; input < Inputs; ++input) {
        const float weight = linear.weights(output, bucket)[input] * weight_scale;
        weights[input / 2][output][input % 2] =
            static_cast<std::int16_t>(std::lround(std::clamp(weight, -32767.0F, 32767.0F)));
      }
    }
  }

  /// An input of 1 is written as `input_scale`.
  [[gnu::always_inline]] Output operator()(const Input& input, float input_scale) const {
    using Integers = std::int32_t __attribute__((vector_size(32)));
    const auto parts = std::bit_cast<std::array<Integers, Outputs / lanes>>(sums(input));
    Output output;
#pragma GCC unroll 8
    for (std::size_t part = 0; part < parts.size(); ++part)
      output[part] = __builtin_convertvector(parts[part], Floats) / (input_scale * weight_scale);
    return output;
  }

  Sums portable_sums(const Input& input) const {
    Sums totals{};
    for (int pair = 0; pair < Inputs / 2; ++pair) {
      for (int i = 0; i < Outputs; ++i) {
        totals[i] +=
            input[2 * pair] * weights[pair][i][0] + input[2 * pair + 1] * weights[pair][i][1];
      }
    }
    return totals;
  }

  [[gnu::always_inline]] Sums sums(const Input& input) const {
#if defined(__AVX2__)
    __m256i totals[Outputs / lanes] = {};
#pragma GCC unroll 8
    for (int pair = 0; pair < Inputs / 2; ++pair) {
      std::int32_t both = 0;
      std::memcpy(&both, &input[2 * pair], sizeof both);
      const auto* row = reinterpret_cast<const __m256i*>(weights[pair]);
      for (int i = 0; i < Outputs / lanes; ++i)
        totals[i] = _mm256_add_epi32(totals[i], _mm256_madd_epi16(_mm256_set1_epi32(both), row[i]));
    }
    return std::bit_cast<Sums>(totals);
#else
    return portable_sums(input);
#endif
  }
};

}  // namespace gamesolve::learning
