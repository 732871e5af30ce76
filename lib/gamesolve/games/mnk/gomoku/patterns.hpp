#pragma once

#include <array>
#include <cstdint>

// A pattern is what stands on the four points to either side of a point, on one of its lines.
namespace gamesolve::gomoku {

/// The side that seeks a win, and the other.
enum Side : std::uint8_t { attacker, defender };
constexpr Side other(Side side) {
  return side == attacker ? defender : attacker;
}

using Pattern = std::uint16_t;

/// An arm is one side of a pattern. Its number is `empty_arm` of the points that it has before the
/// wall, plus a digit in base 3 for each: 1 for the attacker, 2 for the defender, the nearest last.
inline constexpr std::array<int, 5> empty_arm = {120, 117, 108, 81, 0};
inline constexpr int arm_count = 121;
inline constexpr int pattern_count = arm_count * arm_count;

constexpr Pattern pattern_of(int arm_behind, int arm_ahead) {
  return static_cast<Pattern>(arm_behind * arm_count + arm_ahead);
}

/// What a stone in the middle of a pattern makes. Bit i of a mask is `offset_of(i)` steps away.
/// Rows of six count here, whatever the rule.
struct Reach {
  std::uint8_t fives;  ///< the points that would then make five
  std::uint8_t fours;  ///< those that would make a four
  std::uint8_t threes;
  std::uint8_t most;  ///< the stones in its fullest open window, itself included
};

constexpr int offset_of(int bit) {
  return bit < 4 ? bit - 4 : bit - 3;
}

using Reaches = std::array<std::array<Reach, pattern_count>, 2>;
/// By side and pattern.
const Reaches& reaches();

}  // namespace gamesolve::gomoku
