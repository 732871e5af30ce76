#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "gamesolve/games/mnk/gomoku/mailbox.hpp"

namespace gamesolve::gomoku {

/// A set of points: a word for each row, and whole vector registers in all.
struct Bitboard {
  static constexpr int height = 24;
  std::array<std::uint32_t, height> rows{};

  bool has(Point point) const { return (rows[row_of(point)] & bit_of(point)) != 0; }
  void add(Point point) { rows[row_of(point)] |= bit_of(point); }
  void remove(Point point) { rows[row_of(point)] &= ~bit_of(point); }
  bool empty() const {
    std::uint32_t any = 0;
    for (const std::uint32_t row : rows) any |= row;
    return any == 0;
  }
  int size() const {
    int count = 0;
    for (const std::uint64_t pair : pairs()) count += std::popcount(pair);
    return count;
  }

  Bitboard& operator|=(const Bitboard& other) { return *this = *this | other; }
  Bitboard& operator&=(const Bitboard& other) { return *this = *this & other; }
  friend Bitboard operator|(const Bitboard& a, const Bitboard& b) {
    Bitboard set;
    for (int i = 0; i < height; ++i) set.rows[i] = a.rows[i] | b.rows[i];
    return set;
  }
  friend Bitboard operator&(const Bitboard& a, const Bitboard& b) {
    Bitboard set;
    for (int i = 0; i < height; ++i) set.rows[i] = a.rows[i] & b.rows[i];
    return set;
  }
  friend Bitboard operator-(const Bitboard& a, const Bitboard& b) {
    Bitboard set;
    for (int i = 0; i < height; ++i) set.rows[i] = a.rows[i] & ~b.rows[i];
    return set;
  }
  bool operator==(const Bitboard&) const = default;

  /// Visits the points in rising order.
  template <class Visit>
  [[gnu::always_inline]] void for_each(Visit visit) const {
    const Pairs words = pairs();
    unsigned used = 0;
    for (int i = 0; i < most_rows / 2; ++i) used |= unsigned{words[i] != 0} << i;
    for (; used != 0; used &= used - 1) {
      const int i = std::countr_zero(used);
      for (std::uint64_t bits = words[i]; bits != 0; bits &= bits - 1)
        visit(2 * stride * i + std::countr_zero(bits));
    }
  }

  static unsigned row_of(Point point) { return static_cast<unsigned>(point) / stride; }
  static std::uint32_t bit_of(Point point) { return 1U << static_cast<unsigned>(point) % stride; }

 private:
  using Pairs = std::array<std::uint64_t, height / 2>;
  Pairs pairs() const { return std::bit_cast<Pairs>(rows); }
};

}  // namespace gamesolve::gomoku
