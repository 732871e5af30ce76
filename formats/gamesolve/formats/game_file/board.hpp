#pragma once

#include <optional>
#include <vector>

#include "gamesolve/formats/game_file/cells.hpp"
#include "gamesolve/formats/notation.hpp"

namespace gamesolve::detail {

/// Reads the lines of a board, leaving out any frame, column header and row numbers round it.
/// `size` is the size that was stated, if any. Labels that run against the game's own turn the
/// board.
Result<std::vector<Cells>> read_board(std::vector<Token> lines, const GameInfo& game,
                                      std::optional<Size> size,
                                      RowLabels labels = RowLabels::name_cells);

/// Whether the cells along an edge count up or down, as labels that passed for cells would.
bool seems_labelled(const std::vector<Cells>& rows, const CellInfo& info);

/// The number of columns that a line such as `a b c` or `1 2 3` names.
std::optional<int> column_header_width(std::string_view line);

}  // namespace gamesolve::detail
