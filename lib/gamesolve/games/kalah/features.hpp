#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "gamesolve/games/kalah/layout.hpp"

// The inputs of the network that predicts who gets the stones in the pits.
namespace gamesolve::kalah {

/// Counts of stones and of captures are clipped to below these.
inline constexpr int seen_counts = 24;
inline constexpr int seen_captures = 16;

inline constexpr int side_features = max_pits * (seen_counts + seen_captures);
inline constexpr int feature_count = 2 * side_features + 2 * max_pits;

/// For each side, the largest capture that it could make at once times `max_pits`, plus the pit
/// where that lands; or 0. No pit may hold more than 63 stones.
inline std::array<int, 2> best_captures(int pits, SmallRow own, SmallRow other) {
  // A lane for each pit of both sides.
  using Pits = std::int8_t __attribute__((vector_size(16)));
  using Rows = std::uint64_t __attribute__((vector_size(16)));
  const auto reversed = [&](SmallRow row) {
    return __builtin_bswap64(row.lanes) >> 8 * (max_pits - pits);
  };
  const auto stones = std::bit_cast<Pits>(Rows{own.lanes, other.lanes});
  const auto facing = std::bit_cast<Pits>(Rows{reversed(other), reversed(own)});
  const Pits places{0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7};
  const auto lap = static_cast<std::int8_t>(2 * pits + 1);
  const Pits wraps = places + stones >= lap;
  const Pits last = (places + stones - (wraps & lap)) | (stones == 0);
  const Pits prizes = (facing + 1) & (stones == 0) & (places < static_cast<std::int8_t>(pits));

  Pits prize{};
  const auto land_in = [&]<std::int8_t... pit>(std::integer_sequence<std::int8_t, pit...>) {
    ((prize |= (last == pit) & __builtin_shufflevector(prizes, prizes, pit, pit, pit, pit, pit, pit,
                                                       pit, pit, pit + 8, pit + 8, pit + 8, pit + 8,
                                                       pit + 8, pit + 8, pit + 8, pit + 8)),
     ...);
  };
  land_in(std::make_integer_sequence<std::int8_t, max_pits>());
  Pits best = prize - wraps;
  best = ((best < seen_captures ? best : seen_captures - 1) * max_pits + last) & (prize > 0);
  for (int bits = 8; bits < 64; bits *= 2) {
    const auto next = std::bit_cast<Pits>(std::bit_cast<Rows>(best) >> bits);
    best = best > next ? best : next;
  }
  return {best[0], best[8]};
}

/// The features that a board has: its variant, the stones in each pit by its distance from the
/// store, and each side's largest capture.
template <class Function>
[[gnu::always_inline]] inline void for_each_feature(const Variant& variant, SmallRow own,
                                                    SmallRow other, Function use) {
  const int pits = variant.pits;
  const std::array<int, 2> captures = best_captures(pits, own, other);
  use(2 * side_features + 2 * (pits - 1) + static_cast<int>(variant.capture));
  for (int pit = 0; pit < pits; ++pit) {
    const int first = (pits - 1 - pit) * seen_counts;
    use(first + std::min(own[pit], seen_counts - 1));
    use(side_features + first + std::min(other[pit], seen_counts - 1));
  }
  use(max_pits * seen_counts + captures[0]);
  use(side_features + max_pits * seen_counts + captures[1]);
}

}  // namespace gamesolve::kalah
