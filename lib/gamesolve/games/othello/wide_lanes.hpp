#pragma once

#if defined(__AVX512CD__) && defined(__AVX512VBMI2__) && defined(__AVX512VPOPCNTDQ__)
#define GAMESOLVE_WIDE_LANES

#include <immintrin.h>

#include <array>
#include <bit>
#include <cstdint>

#include "gamesolve/games/othello/board.hpp"

// g++ 12 warns of its own intrinsics.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"

// Othello in AVX-512, with a lane for each of up to eight empty squares.
namespace gamesolve::othello::wide {

using Lanes = Squares __attribute__((vector_size(64)));
using Numbers = long long __attribute__((vector_size(64)));
/// A bit for each lane.
using LaneSet = __mmask8;

inline Numbers numbers(Lanes lanes) {
  return std::bit_cast<Numbers>(lanes);
}
inline Lanes lanes(Numbers numbers) {
  return std::bit_cast<Lanes>(numbers);
}
inline Lanes everywhere(Squares squares) {
  return Lanes{} + squares;
}
inline Lanes from_bytes(const std::array<std::uint8_t, 8>& bytes) {
  return lanes(_mm512_cvtepu8_epi64(_mm_loadu_si64(bytes.data())));
}

inline LaneSet meeting(Lanes a, Lanes b) {
  return _mm512_test_epi64_mask(numbers(a), numbers(b));
}
inline LaneSet nonempty(Lanes squares) {
  return meeting(squares, squares);
}
inline LaneSet apart(Lanes a, Lanes b) {
  return _mm512_testn_epi64_mask(numbers(a), numbers(b));
}
inline LaneSet at_least(Numbers a, Numbers b) {
  return _mm512_cmpge_epi64_mask(a, b);
}
inline Numbers counts(Lanes squares) {
  return _mm512_popcnt_epi64(numbers(squares));
}

template <class Vector>
Vector choose(LaneSet where, Vector yes, Vector no) {
  return std::bit_cast<Vector>(
      _mm512_mask_blend_epi64(where, std::bit_cast<Numbers>(no), std::bit_cast<Numbers>(yes)));
}
/// For each lane, the one that the low three bits of `which` name.
inline Lanes pick(Lanes from, Lanes which) {
  return lanes(_mm512_permutexvar_epi64(numbers(which), numbers(from)));
}
/// Swaps lanes 0 and 1, 2 and 3, and so on.
template <class Vector>
Vector twins(Vector vector) {
  return __builtin_shufflevector(vector, vector, 1, 0, 3, 2, 5, 4, 7, 6);
}

/// The least of some lanes, which hold numbers from 0 to 65534.
class Least {
 public:
  Least(Numbers values, LaneSet among)
      : found_(_mm_minpos_epu16(_mm512_cvtepi64_epi16(choose(among, values, Numbers{} - 1)))) {}

  int value() const { return _mm_cvtsi128_si32(found_) & 0xFFFF; }
  /// The value's low bits in every lane, without a trip through the scalar registers.
  Lanes spread() const { return lanes(_mm512_broadcastq_epi64(found_)); }

 private:
  __m128i found_;
};

/// What lies in each direction from each lane's square, in the order of rising_rays.
struct Rays {
  std::array<Lanes, 4> rising;
  std::array<Lanes, 4> falling;

  /// From the squares with these numbers.
  static Rays from(Lanes square) {
    const auto in_every_row = [](Lanes row) {
      const Numbers low_bytes = _mm512_broadcast_i32x4(_mm_set_epi64x(column_a * 8, 0));
      return lanes(_mm512_shuffle_epi8(numbers(row), low_bytes));
    };
    const Lanes right = in_every_row(everywhere(0xFE) << (square & 7));
    const Lanes left = in_every_row((everywhere(1) << (square & 7)) - 1);
    const Lanes row = everywhere(0xFF) << (square & 56);
    const auto ahead = [&](Squares from_first) { return everywhere(from_first) << square; };
    const auto behind = [&](Squares from_last) { return everywhere(from_last) >> (square ^ 63); };
    constexpr Squares column = ray(0, 1, 0);
    constexpr Squares diagonal = ray(0, 1, 1);
    constexpr Squares other_diagonal = ray(7, 1, -1) >> 7;
    return {{row & right, ahead(column), ahead(diagonal) & right, ahead(other_diagonal) & left},
            {row & left, behind(column >> 1), behind(diagonal >> 9) & left,
             behind(other_diagonal << 7) & right}};
  }

  [[gnu::always_inline]] Rays picked(Lanes which) const {
    Rays rays;
#pragma GCC unroll 4
    for (int line = 0; line < 4; ++line) {
      rays.rising[line] = pick(rising[line], which);
      rays.falling[line] = pick(falling[line], which);
    }
    return rays;
  }

  /// What each lane's move turns over, if its square is empty.
  [[gnu::always_inline]] Lanes flips(Lanes mine, Lanes theirs) const {
    std::array<Lanes, 4> runs;
#pragma GCC unroll 4
    for (int line = 0; line < 4; ++line) {
      const Lanes before_stop = (rising[line] & ~theirs) - 1;
      const Lanes from_stop = from_highest(falling[line] & ~theirs);
      runs[line] = joined(line, meeting(mine & ~before_stop, rising[line]), before_stop,
                          meeting(mine & from_stop, falling[line]), from_stop);
    }
    return (runs[0] | runs[1] | runs[2] | runs[3]) & theirs;
  }

  /// The same where no other square is empty.
  [[gnu::always_inline]] Lanes last_flips(Lanes mine) const {
    std::array<Lanes, 4> runs;
#pragma GCC unroll 4
    for (int line = 0; line < 4; ++line) {
      runs[line] = joined(line, meeting(mine, rising[line]), (rising[line] & mine) - 1,
                          meeting(mine, falling[line]), from_highest(falling[line] & mine));
    }
    return (runs[0] | runs[1] | runs[2] | runs[3]) & ~mine;
  }

 private:
  /// The highest of `squares`, and all above it.
  static Lanes from_highest(Lanes squares) {
    return lanes(
        _mm512_srav_epi64(numbers(everywhere(only(63))), _mm512_lzcnt_epi64(numbers(squares))));
  }

  /// A line's two rays as far as `up` and `down` go, in the lanes where each is anchored.
  Lanes joined(int line, LaneSet up_anchored, Lanes up, LaneSet down_anchored, Lanes down) const {
    constexpr int first_or_both_others = 0xF8;
    return lanes(_mm512_mask_ternarylogic_epi64(
        _mm512_maskz_and_epi64(up_anchored, numbers(up), numbers(rising[line])), down_anchored,
        numbers(down), numbers(falling[line]), first_or_both_others));
  }
};

/// The numbers of up to eight squares, one a lane.
inline Lanes numbers_of(Squares squares) {
  alignas(64) static constexpr auto all =
      for_each_square([](int square) { return static_cast<std::uint8_t>(square); });
  const Numbers packed = _mm512_maskz_compress_epi8(squares, std::bit_cast<Numbers>(all));
  return lanes(_mm512_cvtepu8_epi64(_mm512_castsi512_si128(packed)));
}

}  // namespace gamesolve::othello::wide

#pragma GCC diagnostic pop
#endif
