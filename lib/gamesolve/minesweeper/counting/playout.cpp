#include "gamesolve/minesweeper/counting/playout.hpp"

namespace gamesolve::minesweeper::detail {

void Playout::add_mines(int cell, int count) {
  const auto add = [&](int at, int amount) {
    hidden_[at] = static_cast<std::int8_t>(hidden_[at] + amount);
  };
  add(cell, count * mine);
  for (int way = 0; way < 8; ++way) add(field_.neighbour(cell, way), count);
}

void Playout::restart(const Grid<bool>& mines) {
  field_ = blank_;
  hidden_.assign(field_.extent(), 0);
  for (int row = 0; row < mines.size().rows; ++row) {
    for (int column = 0; column < mines.size().columns; ++column) {
      const Cell cell{Row{row}, Column{column}};
      if (mines.at(cell)) add_mines(field_.index_of(cell), 1);
    }
  }
}

void Playout::move_mines(std::span<const int> cells) {
  field_.for_each_unknown([&](int cell) {
    if (has_mine(cell)) add_mines(cell, -1);
  });
  for (const int cell : cells) add_mines(cell, 1);
}

bool Playout::uncover(int cell) {
  if (has_mine(cell)) return false;
  field_.show(cell, hidden_[cell]);
  return true;
}

void Playout::follow_numbers() {
  std::vector<int>& safe = field_.fresh_safe();
  do {
    for (const int cell : safe) field_.show(cell, hidden_[cell]);
    safe.clear();
    field_.deduce();
  } while (!safe.empty());
}

void Playout::follow_counts(Counter& counter) {
  do {
    follow_numbers();
  } while (!won() && counter.count(field_) && counter.mark_certain(field_));
}

}  // namespace gamesolve::minesweeper::detail
