#pragma once

#include <array>
#include <cstdint>

#include "gamesolve/games/chess/board.hpp"

namespace gamesolve::chess {

/// What the cost model sees of a position: small counts, such as the defending king's flights. Each
/// value of each count has a number of its own, below `feature_values`.
inline constexpr int feature_count = 36;
inline constexpr int feature_values = 322;
using Features = std::array<std::uint16_t, feature_count>;

/// The moves that the attacker has left, in classes that grow wider.
inline constexpr int horizons = 9;
constexpr int horizon_of(int moves) {
  return moves <= 2 ? 0 : moves <= 8 ? moves - 2 : moves <= 12 ? 7 : 8;
}

/// The side to move is the attacker if it `attacks`, and else the defender.
Features features_of(const Board& board, bool attacks, int horizon);

}  // namespace gamesolve::chess
