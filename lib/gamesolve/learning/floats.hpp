#pragma once

#include <bit>
#include <cstdint>

namespace gamesolve::learning {

/// The compiler carries out operations on these with whatever vector instructions it may use.
using Floats = float __attribute__((vector_size(32)));
inline constexpr int lanes = 8;

inline Floats where_positive(Floats test, Floats kept) {
  using Bits = std::int32_t __attribute__((vector_size(32)));
  return std::bit_cast<Floats>(std::bit_cast<Bits>(kept) & (test > 0));
}

inline Floats relu(Floats v) {
  return where_positive(v, v);
}

inline float sum_of(Floats v) {
  v += __builtin_shufflevector(v, v, 4, 5, 6, 7, 0, 1, 2, 3);
  v += __builtin_shufflevector(v, v, 2, 3, 0, 1, 6, 7, 4, 5);
  return v[0] + v[1];
}

}  // namespace gamesolve::learning
