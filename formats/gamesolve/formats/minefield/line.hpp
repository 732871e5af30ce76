#pragma once

#include <string>

#include "gamesolve/formats/minefield/solo_game.hpp"

namespace gamesolve::minefield {

/// `.../.*./... at=B1 lives=2`
Notation notation();
std::string write_line(const Walk& walk);

}  // namespace gamesolve::minefield
