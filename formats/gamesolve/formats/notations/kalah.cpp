#include "gamesolve/formats/notations/kalah.hpp"

#include <algorithm>

namespace gamesolve::kalah {
namespace {

int column_after(const Token& cell) {
  return cell.place.column + static_cast<int>(cell.text.size());
}

/// On the table north's pits are on top and run from right to left, with its store at the left.
/// The stores stand in a row between the pits, or each beside its own, which staggers the rows.
void arrange_board(Setup& setup) {
  auto& rows = setup.rows;
  if (rows.size() == 3 && rows[1].size() == 2 && rows[0].size() == rows[2].size()) {
    rows[0].insert(rows[0].begin(), rows[1].front());
    rows[2].push_back(rows[1].back());
    rows.erase(rows.begin() + 1);
  } else if (rows.size() != 2 || rows[1].front().place.column < column_after(rows[0].front()) ||
             rows[1].back().place.column < column_after(rows[0].back())) {
    return;
  }
  std::ranges::reverse(rows[0]);
  std::swap(rows[0], rows[1]);
}

}  // namespace

Notation notation() {
  return {.line_example = "4 4 4 0 / 4 4 4 0 south",
          .move_example = "3",
          .arrange_board = arrange_board};
}

}  // namespace gamesolve::kalah
