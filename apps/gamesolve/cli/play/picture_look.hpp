#pragma once

#include <map>
#include <vector>

#include "gamesolve/cli/terminal/board_view.hpp"
#include "gamesolve/core/picture.hpp"

namespace gamesolve::cli {

/// How any game's picture looks in the terminal. `tints` colour the ground of some tiles.
terminal::BoardLook look_of(const Picture& picture, const std::vector<Cell>& marked,
                            const std::map<Cell, terminal::Colour>& tints);

}  // namespace gamesolve::cli
