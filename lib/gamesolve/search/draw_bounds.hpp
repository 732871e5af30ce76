#pragma once

#include <algorithm>

#include "gamesolve/core/position.hpp"

// Draw rules can turn a win into a tie or make it longer, and nothing else. So the search works on
// the relaxed game, which has none, and these carry its bounds over.
namespace gamesolve::detail {

/// With so few plies before a claim most lines end in one, and the clocked game may be far smaller
/// than the relaxed one.
inline constexpr int near_claim = 30;

/// A relaxed win stands if `is_safe(score)` says that no claim can come before it. If not, the
/// winner still cannot lose.
template <class IsSafe>
Bounds under_draw_rules(Bounds relaxed, IsSafe is_safe) {
  if (relaxed.lower > 0 && !is_safe(relaxed.lower)) relaxed.lower = 0;
  if (relaxed.upper < 0 && !is_safe(relaxed.upper)) relaxed.upper = 0;
  return relaxed;
}

/// The side to move gets at least a tie where it may claim one.
inline Bounds with_claim(const Position& position, Bounds bounds) {
  if (!position.claimable_draw()) return bounds;
  return {std::max(bounds.lower, 0), std::max(bounds.upper, 0)};
}

inline Bounds under_draw_rules(const Position& position, Bounds relaxed) {
  const int plies = position.plies_before_claim();
  return with_claim(position,
                    under_draw_rules(relaxed, [&](Score win) { return plies_of(win) <= plies; }));
}

}  // namespace gamesolve::detail
