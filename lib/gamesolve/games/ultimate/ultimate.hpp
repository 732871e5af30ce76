#pragma once

#include "gamesolve/core/game.hpp"

namespace gamesolve::ultimate {

/// Ultimate tic-tac-toe.
Game game();

}  // namespace gamesolve::ultimate
