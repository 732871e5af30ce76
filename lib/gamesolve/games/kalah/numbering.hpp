#pragma once

#include <array>
#include <cstdint>

#include "gamesolve/games/kalah/row.hpp"

namespace gamesolve::kalah {

/// Numbers the ways to fill two rows from 0 without gaps: by their stones in all, then by the
/// stones in the first row, then by each row's rank.
class Numbering {
 public:
  static constexpr int most_stones = 63;

  /// Made once for each number of pits.
  static const Numbering& of(int pits);

  /// The ways to fill one row with so many stones.
  std::uint64_t rows_with(int stones) const { return rows_[stones]; }
  /// The ways to fill both with so many or fewer.
  std::uint64_t boards_up_to(int stones) const { return first_[stones][0] + rows_[stones]; }

  /// A row's place among those with as many stones. It falls when a stone moves towards the store.
  template <class Pits>
  std::uint64_t rank(Pits row) const {
    const Pits totals = row.running_totals();
    std::uint32_t sum = 0;
#pragma GCC unroll 8
    for (int pit = 0; pit < max_pits - 1; ++pit) sum += terms_[pit][totals[pit]];
    return sum;
  }

  template <class Pits>
  std::uint64_t number(Pits own, Pits other) const {
    const int others = other.stones();
    return first_[own.stones()][others] + rank(own) * rows_[others] + rank(other);
  }

 private:
  template <class T>
  using ByStones = std::array<T, most_stones + 1>;

  explicit Numbering(int pits);

  /// The combinatorial number system, on the running totals. Zero from the last pit on.
  std::array<ByStones<std::uint32_t>, max_pits - 1> terms_{};
  ByStones<std::uint64_t> rows_{};
  ByStones<ByStones<std::uint64_t>> first_{};  ///< by the stones in each row
};

}  // namespace gamesolve::kalah
