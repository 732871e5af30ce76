#pragma once

#include <mutex>

#include "gamesolve/core/game.hpp"

namespace gamesolve::detail {

/// Finds the cells of a game that does not state them, in the boards of seeded random games.
class SampledCells {
 public:
  /// The game's info with those cells. Only the first call plays.
  const GameInfo& info_of(const Game& game);

 private:
  std::once_flag sampled_;
  GameInfo info_;
};

}  // namespace gamesolve::detail
