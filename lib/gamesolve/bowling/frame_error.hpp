#pragma once

#include <string_view>

#include "gamesolve/bowling/game.hpp"

namespace gamesolve::bowling {

/// An error about the frame that the next ball would belong to: `frame 3: REASON`.
Error frame_error(const Game& game, std::string_view reason, Place place = {});

}  // namespace gamesolve::bowling
