#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gamesolve/formats/game_file/saved_game.hpp"

// Boards that have a column for each cell, as in the UCI and Kaggle data sets.
namespace gamesolve::detail {

struct CellColumns {
  std::size_t width = 0;
  std::vector<std::size_t> columns;  ///< row by row from the top left, unless `may_be_stacked`
  /// Pieces drop, and the titles only count the cells. UCI's rows, which write `b` for a blank,
  /// then go up each column in turn.
  bool may_be_stacked = false;
};

/// `names` are as key_name gives them: `a1` to `g6`, `pos-01` to `pos-42`, or `top-left` onwards.
std::optional<CellColumns> find_cell_columns(const std::vector<std::string>& names,
                                             const CatalogEntry& game, const Options& options);

/// Titles for a row that is a board and perhaps a class. None for any other row.
std::vector<std::string> implied_cell_titles(const std::vector<std::string>& fields,
                                             const CatalogEntry& game, const Options& options);

/// The `board` of a game's JSON form. A null value is a field that the row lacks.
Result<JsonValue> board_of(const CellColumns& cells, const std::vector<JsonValue>& values);

}  // namespace gamesolve::detail
