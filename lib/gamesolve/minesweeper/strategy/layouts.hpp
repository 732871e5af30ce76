#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gamesolve/minesweeper/counting/region.hpp"

namespace gamesolve::minesweeper::detail {

/// What each cell would show in each layout: a row for a layout, a column for a cell.
struct Layouts {
  /// An entry is `mine`, or else bit n for n mines among the unknown neighbours. So the union of a
  /// column's entries is all that the cell can show.
  using Entry = std::uint16_t;
  static constexpr Entry mine = 0x8000;
  /// Rows are padded to whole blocks, which the compiler turns into vector code.
  static constexpr int block = 16;
  static constexpr int most_rows = 0xFFFF;
  static constexpr int most_cells = 4096;

  std::vector<int> cells;
  int width = 0;
  int rows = 0;
  std::vector<Entry> entries;

  const Entry* row(int index) const { return &entries[static_cast<std::size_t>(index) * width]; }
};

/// The part of a field whose layouts are wanted.
struct Scope {
  std::span<Region* const> regions;
  std::span<const int> loose;
  /// Further cells, taken to be safe, whose numbers are wanted. Their columns come last.
  std::span<const int> onlookers;
  int mines = 0;
};

/// There must be no more of them than the limits in Layouts allow.
Layouts list_layouts(const Field& field, const Scope& scope);

}  // namespace gamesolve::minesweeper::detail
