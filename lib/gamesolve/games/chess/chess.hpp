#pragma once

#include "gamesolve/core/game.hpp"

namespace gamesolve::chess {

Game game();

}  // namespace gamesolve::chess
