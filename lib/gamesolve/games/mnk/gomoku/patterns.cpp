#include "gamesolve/games/mnk/gomoku/patterns.hpp"

#include <algorithm>
#include <bit>
#include <memory>

namespace gamesolve::gomoku {
namespace {

/// One side's stones and the empty points among nine in a row, of which bit 4 is the middle.
struct Row9 {
  unsigned own = 0;
  unsigned empty = 0;
};

/// `way` is 1 for the arm ahead and -1 for the one behind.
Row9 row_of_arm(int arm, Side side, int way) {
  int length = 0;
  while (arm < empty_arm[length]) ++length;
  Row9 row;
  for (int distance = 1, digits = arm - empty_arm[length]; distance <= length; ++distance) {
    const unsigned bit = 1U << (4 + way * distance);
    if (digits % 3 == 0) row.empty |= bit;
    if (digits % 3 == 1 + side) row.own |= bit;
    digits /= 3;
  }
  return row;
}

Reach reach_of(Row9 row) {
  std::array<unsigned, 6> gaps{};
  int most = 0;
  for (unsigned window = 0x1F; window < 0x200; window <<= 1) {
    if (((row.own | row.empty) & window) != window) continue;
    const int stones = std::popcount(row.own & window);
    gaps[stones] |= row.empty & window;
    most = std::max(most, stones);
  }
  const auto mask = [](unsigned nine) {
    return static_cast<std::uint8_t>((nine & 0xF) | (nine >> 1 & 0xF0));
  };
  return {mask(gaps[4]), mask(gaps[3]), mask(gaps[2]), static_cast<std::uint8_t>(most)};
}

std::unique_ptr<Reaches> make_reaches() {
  auto all = std::make_unique<Reaches>();
  for (const Side side : {attacker, defender}) {
    std::array<Row9, arm_count> ahead;
    for (int arm = 0; arm < arm_count; ++arm) ahead[arm] = row_of_arm(arm, side, 1);
    for (int first = 0; first < arm_count; ++first) {
      const Row9 behind = row_of_arm(first, side, -1);
      for (int last = 0; last < arm_count; ++last) {
        (*all)[side][pattern_of(first, last)] =
            reach_of({behind.own | 0x10 | ahead[last].own, behind.empty | ahead[last].empty});
      }
    }
  }
  return all;
}

}  // namespace

const Reaches& reaches() {
  static const std::unique_ptr<Reaches> all = make_reaches();
  return *all;
}

}  // namespace gamesolve::gomoku
