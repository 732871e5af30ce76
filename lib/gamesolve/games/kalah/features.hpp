#pragma once

#include <algorithm>
#include <cstdint>

#include "gamesolve/games/kalah/layout.hpp"

// The inputs of the network that predicts who gets the stones in the pits.
namespace gamesolve::kalah {

/// Counts of stones and of captures are clipped to below these.
inline constexpr int seen_counts = 24;
inline constexpr int seen_captures = 16;

inline constexpr int side_features = max_pits * (seen_counts + seen_captures);
inline constexpr int feature_count = 2 * side_features + 2 * max_pits;

using Features = FixedList<int, 2 * max_pits + 3>;

/// The features that a board has: its variant, the stones in each pit by its distance from the
/// store, and each side's largest capture with its place. No pit may hold more than 127 stones.
inline Features features_of(const Variant& variant, SmallRow own, SmallRow other) {
  Features features;
  int count = 0;
  const auto use = [&](int feature) { features[count++] = feature; };
  const int pits = variant.pits;
  const auto side = [&](SmallRow row, SmallRow facing, int first) {
    constexpr std::uint64_t ones = 0x0101010101010101U;
    const std::uint64_t empty_pits = (~(row.lanes + 127 * ones) >> 7 & ones) * 255;
    const SmallRow opposite{__builtin_bswap64(facing.lanes) >> 8 * (max_pits - pits)};
    const SmallRow prizes{(opposite + SmallRow::ones(pits)).lanes & empty_pits};
    int best = 0;
    for (int pit = 0; pit < pits; ++pit) {
      const int stones = row[pit];
      use(first + (pits - 1 - pit) * seen_counts + std::min(stones, seen_counts - 1));
      const int wraps = int{pit + stones > 2 * pits};
      const int last = pit + stones - wraps * (2 * pits + 1);
      const int prize = prizes[(last & 7)] * (int{stones > 0} & int{last < pits});
      const int capture = std::min(prize + wraps, seen_captures - 1) * max_pits + (last & 7);
      best = std::max(best, capture * int{prize > 0});
    }
    use(first + max_pits * seen_counts + best);
  };
  side(own, other, 0);
  side(other, own, side_features);
  use(2 * side_features + 2 * (pits - 1) + static_cast<int>(variant.capture));
  features.truncate(count);
  return features;
}

}  // namespace gamesolve::kalah
