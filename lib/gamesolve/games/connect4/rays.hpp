#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

#if defined(__AVX2__)
#include <immintrin.h>
#endif

namespace gamesolve::connect4 {

__extension__ using Bits128 = unsigned __int128;

constexpr int count(std::uint64_t bits) {
  return std::popcount(bits);
}
constexpr int count(Bits128 bits) {
  return count(static_cast<std::uint64_t>(bits)) + count(static_cast<std::uint64_t>(bits >> 64));
}
constexpr int lowest_index(std::uint64_t bits) {
  return std::countr_zero(bits);
}
constexpr int lowest_index(Bits128 bits) {
  const auto low = static_cast<std::uint64_t>(bits);
  return low != 0 ? lowest_index(low) : 64 + lowest_index(static_cast<std::uint64_t>(bits >> 64));
}
template <class Bits>
constexpr Bits lowest(Bits bits) {
  return bits & -bits;
}
constexpr std::uint64_t highest(std::uint64_t bits) {
  return std::bit_floor(bits);
}
constexpr Bits128 highest(Bits128 bits) {
  const auto high = static_cast<std::uint64_t>(bits >> 64);
  return high != 0 ? Bits128{highest(high)} << 64 : highest(static_cast<std::uint64_t>(bits));
}
template <class Bits>
constexpr bool several(Bits bits) {
  return (bits & (bits - 1)) != 0;
}

/// How far apart the cells of a line lie in a word, for each of the four directions.
using Steps = std::array<std::uint64_t, 4>;

/// Four boards, one for each direction that a line can take, worked on together.
template <class Bits>
struct PortableRays {
  using Shifts = Steps;
  std::array<Bits, 4> lanes;

  static PortableRays all(Bits bits) { return {{bits, bits, bits, bits}}; }
  static Shifts shifts(const Steps& steps) { return steps; }

  PortableRays operator&(const PortableRays& other) const {
    return each([&](int i) { return lanes[i] & other.lanes[i]; });
  }
  PortableRays operator|(const PortableRays& other) const {
    return each([&](int i) { return lanes[i] | other.lanes[i]; });
  }
  PortableRays without(const PortableRays& other) const {
    return each([&](int i) { return lanes[i] & ~other.lanes[i]; });
  }
  PortableRays operator<<(const Shifts& by) const {
    return each([&](int i) { return lanes[i] << by[i]; });
  }
  PortableRays operator>>(const Shifts& by) const {
    return each([&](int i) { return lanes[i] >> by[i]; });
  }
  Bits lane(int direction) const { return lanes[direction]; }
  Bits joined() const { return lanes[0] | lanes[1] | lanes[2] | lanes[3]; }
  bool any() const { return joined() != 0; }

 private:
  static PortableRays each(auto lane) { return {{lane(0), lane(1), lane(2), lane(3)}}; }
};

#if defined(__AVX2__)
struct VectorRays {
  using Shifts = __m256i;
  __m256i lanes;

  static VectorRays all(std::uint64_t bits) {
    return {_mm256_set1_epi64x(static_cast<long long>(bits))};
  }
  static Shifts shifts(const Steps& steps) { return std::bit_cast<Shifts>(steps); }

  VectorRays operator&(VectorRays other) const { return {lanes & other.lanes}; }
  VectorRays operator|(VectorRays other) const { return {lanes | other.lanes}; }
  VectorRays without(VectorRays other) const { return {_mm256_andnot_si256(other.lanes, lanes)}; }
  VectorRays operator<<(Shifts by) const { return {_mm256_sllv_epi64(lanes, by)}; }
  VectorRays operator>>(Shifts by) const { return {_mm256_srlv_epi64(lanes, by)}; }
  std::uint64_t lane(int direction) const { return lanes[direction]; }
  std::uint64_t joined() const {
    const __m128i half = _mm256_castsi256_si128(lanes) | _mm256_extracti128_si256(lanes, 1);
    return _mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
  }
  bool any() const { return _mm256_testz_si256(lanes, lanes) == 0; }
};

template <class Bits>
using RaysOf = std::conditional_t<sizeof(Bits) == 8, VectorRays, PortableRays<Bits>>;
#else
template <class Bits>
using RaysOf = PortableRays<Bits>;
#endif

}  // namespace gamesolve::connect4
