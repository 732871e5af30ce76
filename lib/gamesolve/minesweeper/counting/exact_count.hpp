#pragma once

#include <string>

#include "gamesolve/minesweeper/counting/counter.hpp"

namespace gamesolve::minesweeper::detail {

/// The number of layouts of a counted field, in decimal, to the last digit.
std::string exact_layouts(const Field& field, const Counter& counter, const Budget& budget);

}  // namespace gamesolve::minesweeper::detail
