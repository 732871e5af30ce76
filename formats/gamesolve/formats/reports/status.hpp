#pragma once

#include <string>

#include "gamesolve/core/position.hpp"

namespace gamesolve::detail {

/// One JSON object that tells whether the game is over, and how.
std::string status_json(const Position& position);

}  // namespace gamesolve::detail
