#pragma once

#include "gamesolve/core/game.hpp"

namespace gamesolve::dots {

/// Dots and boxes, with the option `size` in boxes.
Game game();

}  // namespace gamesolve::dots
