#pragma once

#include "gamesolve/core/game.hpp"

namespace gamesolve::othello {

/// Othello on 8x8, or on 6x6 or 4x4 by `size`. The score is the final disc margin.
Game game();

}  // namespace gamesolve::othello
