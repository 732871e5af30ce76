#include "gamesolve/games/mnk/gomoku/windows.hpp"

#include <cstring>

namespace gamesolve::gomoku {
namespace {

/// The compiler carries out operations on these with whatever vector instructions it may use.
using Rows = std::uint32_t __attribute__((vector_size(32)));
constexpr int rows_at_once = 8;

Rows rows_from(const void* first, int row) {
  Rows rows;
  std::memcpy(&rows, static_cast<const std::byte*>(first) + row * sizeof(std::uint32_t),
              sizeof rows);
  return rows;
}

/// Moves every point so many columns to the right.
Rows across(Rows rows, int columns) {
  return columns >= 0 ? rows << columns : rows >> -columns;
}

/// Moves the points of `rows` down, and those of the rows `above` into them.
template <int Count>
Rows down(Rows above, Rows rows) {
  constexpr int at = rows_at_once - Count;
  return __builtin_shufflevector(above, rows, at, at + 1, at + 2, at + 3, at + 4, at + 5, at + 6,
                                 at + 7);
}

/// From the first points of windows that run one way to all their points, some rows at a time.
template <int Down, int Across>
class Spread {
 public:
  Rows operator()(Rows starts) {
    const Rows two = starts | across(down<Down>(starts_, starts), Across);
    const Rows four = two | across(down<2 * Down>(two_, two), 2 * Across);
    const Rows five = four | across(down<4 * Down>(starts_, starts), 4 * Across);
    starts_ = starts;
    two_ = two;
    return five;
  }

 private:
  Rows starts_{};
  Rows two_{};
};

template <int Levels, int Parts>
struct Tally {
  std::array<std::array<Rows, Parts>, Levels> points{};
  Rows fours{};

  template <int Down, int Across>
  [[gnu::always_inline]] void add(const PaddedBitboard& stones, const PaddedBitboard& open) {
    std::array<Spread<Down, Across>, Levels> spread;
#pragma GCC unroll 3
    for (int part = 0; part < Parts; ++part) {
      const auto at = [&](const PaddedBitboard& set, int i) {
        return across(rows_from(&set, part * rows_at_once + i * Down), -i * Across);
      };
      const Rows live = at(open, 0) & at(open, 1) & at(open, 2) & at(open, 3) & at(open, 4);
      // Two full adders count the five stones: `odd`, and two for each of the carries.
      const std::array own{at(stones, 0), at(stones, 1), at(stones, 2), at(stones, 3),
                           at(stones, 4)};
      const Rows sum = own[0] ^ own[1] ^ own[2];
      const Rows carry = (own[0] & own[1]) | (own[2] & (own[0] ^ own[1]));
      const Rows odd = sum ^ own[3] ^ own[4];
      const Rows next_carry = (own[3] & own[4]) | (sum & (own[3] ^ own[4]));
      const Rows two = carry | next_carry;
      const Rows four = carry & next_carry;
      const std::array at_least{four | (two & odd), two, two | odd};
      fours |= four & live;
#pragma GCC unroll 3
      for (int level = 0; level < Levels; ++level)
        points[level][part] |= spread[level](at_least[level] & live);
    }
  }
};

template <int Levels, int Parts>
Windows tally(const PaddedBitboard& stones, const PaddedBitboard& open) {
  Tally<Levels, Parts> found;
  found.template add<0, 1>(stones, open);
  found.template add<1, 0>(stones, open);
  found.template add<1, 1>(stones, open);
  found.template add<1, -1>(stones, open);
  Windows windows;
  for (int level = 0; level < Levels; ++level)
    std::memcpy(windows.points[level].rows.data(), &found.points[level], Parts * sizeof(Rows));
  const auto words = std::bit_cast<std::array<std::uint64_t, 4>>(found.fours);
  windows.has_four = (words[0] | words[1] | words[2] | words[3]) != 0;
  return windows;
}

}  // namespace

template <int Levels>
Windows windows_of(const PaddedBitboard& stones, const PaddedBitboard& open, int rows) {
  return rows <= 2 * rows_at_once ? tally<Levels, 2>(stones, open) : tally<Levels, 3>(stones, open);
}
template Windows windows_of<1>(const PaddedBitboard&, const PaddedBitboard&, int);
template Windows windows_of<2>(const PaddedBitboard&, const PaddedBitboard&, int);
template Windows windows_of<3>(const PaddedBitboard&, const PaddedBitboard&, int);

Bitboard surroundings(const Bitboard& points) {
  // Spreads five rows down, so the result is read from two rows on.
  std::array<Rows, Bitboard::height / rows_at_once + 1> spread{};
  Spread<1, 0> five_down;
  for (int part = 0; part < Bitboard::height / rows_at_once; ++part) {
    Rows rows = rows_from(&points, part * rows_at_once);
    rows |= rows << 1 | rows >> 1;
    spread[part] = five_down(rows | rows << 1 | rows >> 1);
  }
  Bitboard near;
  for (int part = 0; part < Bitboard::height / rows_at_once; ++part) {
    const Rows rows = down<rows_at_once - 2>(spread[part], spread[part + 1]);
    std::memcpy(&near.rows[part * rows_at_once], &rows, sizeof rows);
  }
  return near;
}

}  // namespace gamesolve::gomoku
