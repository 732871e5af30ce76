#pragma once

#include <array>

#include "gamesolve/bowling/game.hpp"

namespace gamesolve::bowling {

/// A frame is settled once every ball that counts towards it has been rolled.
struct Scores {
  std::array<int, frames_in_game> running{};  ///< the total after each settled frame
  int settled_frames = 0;
  int total = 0;  ///< of the settled frames
};

/// Strikes and spares include those made with fill balls, so a perfect game has twelve strikes.
struct Tally {
  int strikes = 0;
  int spares = 0;
  int opens = 0;
};

Scores score(const Game& game);
Tally tally(const Game& game);

/// The total if every ball from here on knocks down all that stands.
int max_possible(Game game);

}  // namespace gamesolve::bowling
