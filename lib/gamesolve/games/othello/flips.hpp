#pragma once

#include <array>
#include <bit>

#if defined(__AVX2__)
#include <immintrin.h>
#endif

#include "gamesolve/games/othello/board.hpp"

// Where the mover can play and what a move turns over, once in plain C++ and once in AVX2. Neither
// uses pext or pdep, which some processors with AVX2 take hundreds of cycles over.
namespace gamesolve::othello {

/// From each square: east, south, south-east and south-west, which lead to higher bits.
alignas(32) inline constexpr auto rising_rays = for_each_square([](int square) {
  return std::array{ray(square, 0, 1), ray(square, 1, 0), ray(square, 1, 1), ray(square, 1, -1)};
});
/// The four opposite rays.
inline constexpr auto falling_rays = for_each_square([](int square) {
  return std::array{ray(square, 0, -1), ray(square, -1, 0), ray(square, -1, -1),
                    ray(square, -1, 1)};
});

namespace portable {

/// The mover's legal squares on the large board, and some that are taken. It takes vectors too.
template <class Sets>
[[gnu::always_inline]] constexpr Sets moves_or_taken(Sets mine, Sets theirs) {
  Sets found{};
#pragma GCC unroll 4
  for (const int step : {1, 8, 9, 7}) {
    const Sets run = step == 8 ? theirs : theirs & inner_columns;
    Sets up = run & mine << step;
    Sets down = run & mine >> step;
    up |= run & up << step;
    down |= run & down >> step;
    // A run is at most six long, so two double steps finish it.
    const Sets pairs = run & run << step;
    for (int round = 0; round < 2; ++round) {
      up |= pairs & up << 2 * step;
      down |= pairs >> step & down >> 2 * step;
    }
    found |= up << step | down >> step;
  }
  return found;
}

constexpr Squares moves(Board board) {
  return moves_or_taken(board.mine, board.theirs) & ~board.discs();
}

constexpr Squares flips_rising(Board board, Squares line) {
  const Squares stops = line & ~board.theirs;
  const Squares anchor = stops & -stops & board.mine;
  return (anchor - Squares{anchor != 0}) & line;
}

constexpr Squares flips_falling(Board board, Squares line) {
  const Squares stop = only(63) >> std::countl_zero((line & ~board.theirs) | 1);
  return -(stop & board.mine & line) * 2 & line;
}

/// What each move from one board turns over: nothing if the move is illegal.
class Flipper {
 public:
  explicit constexpr Flipper(Board board) : board_(board) {}

  constexpr Squares operator()(int square) const {
    Squares flipped = 0;
    for (const Squares line : rising_rays[square]) flipped |= flips_rising(board_, line);
    for (const Squares line : falling_rays[square]) flipped |= flips_falling(board_, line);
    return flipped;
  }

 private:
  Board board_;
};

}  // namespace portable

#if defined(__AVX2__)
namespace avx2 {

inline __m256i in_every_lane(Squares squares) {
  return _mm256_set1_epi64x(static_cast<long long>(squares));
}

inline Squares union_of(__m256i lanes) {
  const __m128i half = _mm256_castsi256_si128(lanes) | _mm256_extracti128_si256(lanes, 1);
  return static_cast<Squares>(_mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half)));
}

/// One lane for each of the four lines through a square.
[[gnu::always_inline]] inline Squares moves(Board board) {
  constexpr auto inner = static_cast<long long>(inner_columns);
  const __m256i step = _mm256_setr_epi64x(1, 8, 9, 7);
  const __m256i two_steps = _mm256_setr_epi64x(2, 16, 18, 14);
  const __m256i mine = in_every_lane(board.mine);
  const __m256i theirs = in_every_lane(board.theirs) & _mm256_setr_epi64x(inner, -1, inner, inner);

  __m256i up = theirs & _mm256_sllv_epi64(mine, step);
  __m256i down = theirs & _mm256_srlv_epi64(mine, step);
  up |= theirs & _mm256_sllv_epi64(up, step);
  down |= theirs & _mm256_srlv_epi64(down, step);
  const __m256i pairs_up = theirs & _mm256_sllv_epi64(theirs, step);
  const __m256i pairs_down = _mm256_srlv_epi64(pairs_up, step);
  for (int round = 0; round < 2; ++round) {
    up |= pairs_up & _mm256_sllv_epi64(up, two_steps);
    down |= pairs_down & _mm256_srlv_epi64(down, two_steps);
  }
  return union_of(_mm256_sllv_epi64(up, step) | _mm256_srlv_epi64(down, step)) & ~board.discs();
}

/// A borrow finds the end of a run only towards higher bits. The three northward rays rise on a
/// board turned upside down, and west is left to the scalar units, which are idle meanwhile.
class Flipper {
 public:
  explicit Flipper(Board board)
      : mine_(in_every_lane(board.mine)),
        theirs_(in_every_lane(board.theirs)),
        upturned_mine_(upturned(mine_)),
        upturned_theirs_(upturned(theirs_)),
        board_(board) {}

  [[gnu::always_inline]] Squares operator()(int square) const {
    const __m256i south = flips_rising(mine_, theirs_, square);
    const __m256i north = flips_rising(upturned_mine_, upturned_theirs_, square ^ 56);
    return union_of(south | upturned(north)) |
           portable::flips_falling(board_, falling_rays[square][0]);
  }

 private:
  static __m256i upturned(__m256i lanes) {
    constexpr long long low = 0x0001020304050607;
    constexpr long long high = 0x08090A0B0C0D0E0F;
    return _mm256_shuffle_epi8(lanes, _mm256_setr_epi64x(low, high, low, high));
  }

  static __m256i flips_rising(__m256i mine, __m256i theirs, int square) {
    const __m256i lines = _mm256_load_si256(reinterpret_cast<const __m256i*>(&rising_rays[square]));
    const __m256i borrowed =
        _mm256_add_epi64(_mm256_andnot_si256(theirs, lines), _mm256_set1_epi64x(-1));
    const __m256i anchor = _mm256_andnot_si256(borrowed, mine & lines);
    const __m256i open = _mm256_cmpeq_epi64(anchor, _mm256_setzero_si256());
    return _mm256_andnot_si256(open, borrowed & theirs & lines);
  }

  __m256i mine_;
  __m256i theirs_;
  __m256i upturned_mine_;
  __m256i upturned_theirs_;
  Board board_;
};

}  // namespace avx2

using avx2::Flipper;
using avx2::moves;
#else
using portable::Flipper;
using portable::moves;
#endif

}  // namespace gamesolve::othello
