#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "gamesolve/core/grid.hpp"
#include "gamesolve/core/result.hpp"

namespace gamesolve::minesweeper {

inline constexpr Size largest_size{1000, 1000};

/// What a player sees in a cell. The values 0 to 8 are the numbers.
enum class Face : std::uint8_t {
  zero,
  one,
  two,
  three,
  four,
  five,
  six,
  seven,
  eight,
  covered,
  flag
};

constexpr bool is_number(Face face) {
  return face <= Face::eight;
}

/// Whether the first cell uncovered is only free of a mine, or shows a zero as well.
enum class FirstClick { safe, zero };

/// All that a player knows, and so all that the solver is told.
struct View {
  Grid<Face> faces;
  int mines = 0;
  /// Set while the mines are still to be laid round the first click.
  std::optional<FirstClick> first_click;

  bool operator==(const View&) const = default;
};

/// As in a spreadsheet: `a1` is the top left cell.
std::string name_of(Cell cell);
Result<Cell> parse_cell(std::string_view name, Size size);

/// An error about a cell has its row and column for a place.
constexpr Place place_of(Cell cell) {
  return {cell.row.index + 1, cell.column.index + 1};
}

}  // namespace gamesolve::minesweeper
