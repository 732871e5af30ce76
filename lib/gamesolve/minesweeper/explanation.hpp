#pragma once

#include <vector>

#include "gamesolve/minesweeper/view.hpp"

namespace gamesolve::minesweeper {

/// Numbers that together rule out a mine in a covered cell, none of which can be spared. Empty if
/// no few do, as when it takes the total of mines.
std::vector<Cell> numbers_that_clear(const View& view, Cell cell);

}  // namespace gamesolve::minesweeper
