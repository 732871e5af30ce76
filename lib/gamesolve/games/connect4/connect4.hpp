#pragma once

#include "gamesolve/core/game.hpp"

namespace gamesolve::connect4 {

/// Connect Four on any `size` from 4x4 up to 128 bits: columns x (rows + 1).
Game game();

}  // namespace gamesolve::connect4
