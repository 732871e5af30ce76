#pragma once

#include "gamesolve/games/mnk/gomoku/mailbox.hpp"
#include "gamesolve/games/mnk/symmetry.hpp"

namespace gamesolve::gomoku {

using mnk::symmetry_count;

inline Point image_of(Point point, int symmetry, Size size) {
  return point_at(mnk::image_of(cell_at(point), symmetry, size));
}

}  // namespace gamesolve::gomoku
