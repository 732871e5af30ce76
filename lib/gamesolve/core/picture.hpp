#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gamesolve/core/game_info.hpp"
#include "gamesolve/core/grid.hpp"
#include "gamesolve/core/setup.hpp"

namespace gamesolve {

/// One cell as people see it.
struct Tile {
  enum class Kind {
    empty,
    disc,   ///< a stone in its owner's colour, with any `glyph` on it
    glyph,  ///< a figure, such as a chess piece
    count,  ///< a number of stones
    gap,    ///< no part of the board
    dot,    ///< of a lattice
    line,   ///< an edge of a lattice that is drawn
  };

  Kind kind = Kind::empty;
  std::string text = ".";  ///< in ASCII, for plain output
  std::string glyph;       ///< in Unicode, for drawings
  std::string label;       ///< the cell's name where the margins cannot give it
  std::optional<Player> owner;
  bool dark = false;

  bool operator==(const Tile&) const = default;
};

/// One of the small boards that a large one is divided into.
struct Block {
  std::optional<Player> owner;
  std::string text;     ///< a letter for the owner
  bool active = false;  ///< the next move may go here
};

/// A position laid out for people. Text, SVG and the play screen are all drawn from it.
struct Picture {
  Grid<Tile> tiles;
  std::vector<std::string> column_labels;  ///< left to right, or none
  std::vector<std::string> row_labels;     ///< top to bottom, or none
  Tiling tiling = Tiling::squares;
  /// They divide a board of squares evenly. Most boards have none.
  Grid<Block> blocks{};
  /// Where the first player owns the top and bottom of a board of hexagons, and the second its left
  /// and right: a letter for each.
  std::vector<std::string> sides{};
};

/// The picture of a board that is drawn as it is written.
Picture picture_of(const Setup& setup, const GameInfo& info);

/// `a` to `z`, then `aa`, as in a spreadsheet.
std::string column_letters(Column column);

}  // namespace gamesolve
