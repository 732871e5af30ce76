#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "gamesolve/minesweeper/state.hpp"

namespace gamesolve::minesweeper::testing {

/// Rows divided by spaces, with `*` for a covered mine.
template <class Function>
auto grid_of(std::string_view rows, Function value_of) {
  const Size size{static_cast<int>(std::min(rows.find(' '), rows.size())),
                  static_cast<int>(std::ranges::count(rows, ' ')) + 1};
  return Grid<decltype(value_of('?'))>::generate(
      size, [&](Cell cell) { return value_of(rows[size.index_of(cell) + cell.row.index]); });
}

inline View view_of(std::string_view rows, int mines) {
  return {grid_of(rows,
                  [](char c) {
                    if (c == '?' || c == '*') return Face::covered;
                    return c == '!' ? Face::flag : static_cast<Face>(c - '0');
                  }),
          mines};
}

inline State state_of(std::string_view rows) {
  return *State::start(grid_of(rows, [](char c) { return c == '*'; }), view_of(rows, 0).faces);
}

inline std::string rows_of(const View& view) {
  const Size size = view.faces.size();
  std::string rows;
  for (int i = 0; i < size.cells(); ++i) {
    if (i > 0 && i % size.columns == 0) rows += ' ';
    rows += "012345678?!"[static_cast<int>(view.faces.at(size.cell_at(i)))];
  }
  return rows;
}

inline int mines_round(const Grid<bool>& mines, Cell cell) {
  int count = 0;
  for (const Cell near : mines.size().neighbours(cell)) count += mines.at(near);
  return count;
}

}  // namespace gamesolve::minesweeper::testing
