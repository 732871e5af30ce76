#pragma once

#include <array>
#include <cstdint>

namespace gamesolve::kalah {

inline constexpr int max_pits = 8;

/// One side's pits as the eight lanes of a word, so that sowing is an addition. Pit 0, the first in
/// sowing order, is lowest. The stones of a whole row must fit in one lane.
template <class Word>
struct PitRow {
  static constexpr int lane_bits = sizeof(Word) * 8 / max_pits;

  Word lanes = 0;

  /// So many stones in one pit and none elsewhere.
  static constexpr PitRow only(int pit, int stones) {
    return {static_cast<Word>(stones) << pit * lane_bits};
  }
  /// One stone in each of the first `pits` pits.
  static PitRow ones(int pits) {
    static constexpr auto rows = [] {
      std::array<PitRow, max_pits + 1> all;
      for (int pit = 0; pit < max_pits; ++pit) all[pit + 1] = all[pit] + only(pit, 1);
      return all;
    }();
    return rows[pits];
  }

  int operator[](int pit) const {
    return static_cast<int>(lanes >> pit * lane_bits) & ((1 << lane_bits) - 1);
  }
  bool empty() const { return lanes == 0; }
  /// Each pit's stones together with those of the pits before it.
  PitRow running_totals() const { return {lanes * (~Word{0} / ((1 << lane_bits) - 1))}; }
  int stones() const { return running_totals()[max_pits - 1]; }

  constexpr PitRow operator+(PitRow other) const { return {lanes + other.lanes}; }
  constexpr PitRow operator-(PitRow other) const { return {lanes - other.lanes}; }
  constexpr PitRow operator*(int times) const { return {lanes * static_cast<Word>(times)}; }
};

using SmallRow = PitRow<std::uint64_t>;
using LargeRow = PitRow<__uint128_t>;

}  // namespace gamesolve::kalah
