#pragma once

#include <optional>
#include <string_view>

#include "gamesolve/core/setup.hpp"

// Other programs' Minesweeper files.
namespace gamesolve::minesweeper::detail {

/// JSMinesweeper's `.mine` text: `9x9x10`, then rows of digits, `F` for a flag, and `H` for a
/// covered cell. `?` and `M` give a mine away, and are read as covered too. Any letter case, spaces
/// between cells, `#` comments, a title, labels round the board and remarks after it are forgiven.
bool is_mine_text(std::string_view text);
Result<void> read_mine_text(std::string_view text, Setup& setup);

/// The Minesweeper Board Format: a byte each for the columns and the rows, two for the number of
/// mines, the high one first, and then a column and a row from 0 for each mine. It has no
/// signature, so nothing is given unless the bytes are plainly not text.
std::optional<Result<Setup>> read_mbf(std::string_view bytes);

}  // namespace gamesolve::minesweeper::detail
