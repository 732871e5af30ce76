#pragma once

#include "gamesolve/core/game.hpp"

namespace gamesolve::mnk {

/// Three in a row on 3x3, solved from its rules alone.
Game tictactoe();

/// `k` in a row on any `size` up to 20x20.
Game game();

/// Five in a row on 15x15.
Game gomoku();

}  // namespace gamesolve::mnk
