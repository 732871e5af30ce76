#pragma once

#include "gamesolve/core/game.hpp"

namespace gamesolve::checkers {

/// English draughts.
Game game();

}  // namespace gamesolve::checkers
