#pragma once

#include "gamesolve/formats/solo_game.hpp"

namespace gamesolve::bowling {

SoloGame solo_game();

}  // namespace gamesolve::bowling
