#pragma once

#include <string>

#include "gamesolve/formats/solo_game.hpp"
#include "gamesolve/minefield/walk.hpp"

namespace gamesolve::minefield {

SoloGame solo_game();

/// Checks a setup, deals a board if it has none, and plays its moves.
Result<Walk> resume(const Setup& setup);
Setup setup_of(const Walk& walk);

/// `@` the player, `x` a spent mine, `*` a live one if they are revealed, `G` the goal, else `.`.
char symbol_at(const Walk& walk, Cell square, bool reveal);
/// `At C2 with 3 lives after 4 moves`, or how the game ended.
std::string describe(const Walk& walk);

}  // namespace gamesolve::minefield
