#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gamesolve/core/game_info.hpp"
#include "gamesolve/core/setup.hpp"

// One row of a board, between its text and a game's own symbols.
namespace gamesolve::detail {

using Cells = std::vector<Token>;

inline bool has_board(const GameInfo& info) {
  return info.cells.numbers || !info.cells.symbols.empty() || !info.cells.words.empty();
}

/// The game's symbol for a character, if it is one or stands for one.
std::optional<char> symbol_of(char32_t character, const CellInfo& info);

/// Whether a character can be part of a cell.
bool is_in_cells(char32_t character, const CellInfo& info);

/// Whether a line with `#` in it could be a row, in a game that writes a cell so.
bool is_row_with_hashes(std::string_view line, const CellInfo& info);

Result<Cells> read_cells(const Token& row, const CellInfo& info);
Result<std::vector<Cells>> read_rows(const std::vector<Token>& rows, const CellInfo& info);

/// Whether a board's cells could be read another way if they were run together.
bool needs_gaps(const std::vector<Cells>& rows, const CellInfo& info);
/// A cell that is a blank is written `_`.
std::string write_cells(const Cells& row, std::string_view between);

/// The player that a word names, by name or by a spelling of the symbol of that name.
std::optional<std::string> side_named(std::string_view word, const GameInfo& info);

}  // namespace gamesolve::detail
