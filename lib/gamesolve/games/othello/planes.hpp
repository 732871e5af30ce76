#pragma once

#include <array>
#include <bit>
#include <cstdint>

#if defined(__AVX2__)
#include <immintrin.h>
#endif

#include "gamesolve/games/othello/board.hpp"

namespace gamesolve::othello {

/// Eight sets of squares, read square by square.
class Planes {
 public:
  explicit Planes(const std::array<Squares, 8>& sets) {
    for (int half = 0; half < 2; ++half) {
      const auto of = [&](int i) { return static_cast<std::uint32_t>(sets[i] >> 32 * half); };
      halves_[half] = Half{of(0), of(1), of(2), of(3), of(4), of(5), of(6), of(7)};
    }
  }

  /// Bit i tells whether set i holds the square.
  int portable_at(int square) const {
    int bits = 0;
    for (int i = 0; i < 8; ++i)
      bits |= static_cast<int>(halves_[square >> 5][i] >> (square & 31) & 1) << i;
    return bits;
  }

  int at(int square) const {
#if defined(__AVX2__)
    return _mm256_movemask_ps(std::bit_cast<__m256>(halves_[square >> 5] << (~square & 31)));
#else
    return portable_at(square);
#endif
  }

 private:
  using Half = std::uint32_t __attribute__((vector_size(32)));
  std::array<Half, 2> halves_;
};

}  // namespace gamesolve::othello
