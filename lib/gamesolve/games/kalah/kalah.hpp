#pragma once

#include "gamesolve/core/game.hpp"

namespace gamesolve::kalah {

/// Kalah with the options `pits`, `stones` and `capture`.
Game game();

}  // namespace gamesolve::kalah
