#pragma once

#include "gamesolve/core/game.hpp"

namespace gamesolve::hex {

/// Hex without the swap rule, on any `size` up to 11x11.
Game game();

}  // namespace gamesolve::hex
