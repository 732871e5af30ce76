#include "gamesolve/minesweeper/strategy/layouts.hpp"

#include <algorithm>

namespace gamesolve::minesweeper::detail {
namespace {

class Lister {
 public:
  Lister(const Field& field, const Scope& scope) : scope_(scope) {
    std::vector<int>& cells = layouts_.cells;
    for (const Region* region : scope.regions) {
      first_column_.push_back(static_cast<int>(cells.size()));
      cells.insert(cells.end(), region->cells.begin(), region->cells.end());
    }
    first_column_.push_back(static_cast<int>(cells.size()));
    cells.insert(cells.end(), scope.loose.begin(), scope.loose.end());
    cells.insert(cells.end(), scope.onlookers.begin(), scope.onlookers.end());
    layouts_.width =
        (static_cast<int>(cells.size()) + Layouts::block - 1) / Layouts::block * Layouts::block;
    counts_.resize(layouts_.width);
    find_neighbours(field);
    find_fitting_totals();
  }

  Layouts list() && {
    enter_region(0, scope_.mines);
    return std::move(layouts_);
  }

 private:
  static constexpr int mine = 16;

  void find_neighbours(const Field& field) {
    const std::vector<int>& cells = layouts_.cells;
    std::vector<int> column_of(field.extent(), -1);
    for (int column = 0; column < std::ssize(cells); ++column) column_of[cells[column]] = column;
    neighbours_.resize(cells.size());
    for (std::size_t column = 0; column < cells.size(); ++column) {
      field.for_each(cells[column], 0xFF, [&](int near) {
        if (column_of[near] >= 0) neighbours_[column].push_back(column_of[near]);
      });
    }
  }

  /// Knowing which totals the later regions can take, the listing never meets a dead end.
  void find_fitting_totals() {
    const int regions = static_cast<int>(scope_.regions.size());
    fits_.assign(regions + 1, std::vector<bool>(scope_.mines + 1));
    std::fill_n(fits_.back().begin(), std::min<std::size_t>(scope_.mines, scope_.loose.size()) + 1,
                true);
    for (int r = regions - 1; r >= 0; --r) {
      const Region& region = *scope_.regions[r];
      for (const Region::Arc& arc : region.arcs_of(region.boxes[0])) {
        const int own = region.starts[0].least + arc.from - region.starts[0].offset;
        for (int total = own; total <= scope_.mines; ++total) {
          if (fits_[r + 1][total - own]) fits_[r][total] = true;
        }
      }
    }
  }

  void enter_region(int index, int mines) {
    if (index == std::ssize(scope_.regions)) {
      const int first = first_column_.back();
      scatter(first, first + static_cast<int>(scope_.loose.size()), mines, [&] { add_row(); });
      return;
    }
    const Totals& starts = scope_.regions[index]->starts[0];
    for (int i = 0; i < starts.length && starts.least + i <= mines; ++i) {
      const int rest = mines - starts.least - i;
      if (fits_[index + 1][rest]) fill_box(index, 0, starts.offset + i, rest);
    }
  }

  void fill_box(int index, int box_index, int vertex, int rest) {
    const Region& region = *scope_.regions[index];
    if (box_index == std::ssize(region.boxes)) return enter_region(index + 1, rest);
    const Region::Box& box = region.boxes[box_index];
    const int first = first_column_[index] + box.first;
    for (const Region::Arc& arc : region.arcs_of(box)) {
      if (arc.from != vertex) continue;
      scatter(first, first + box.size, arc.mines,
              [&] { fill_box(index, box_index + 1, arc.to, rest); });
    }
  }

  /// Calls `then` with each choice of `mines` of the columns from `first` up to `end`.
  template <class Then>
  void scatter(int first, int end, int mines, const Then& then) {
    if (mines == 0) return then();
    for (int column = first; column <= end - mines; ++column) {
      add_mines(column, 1);
      scatter(column + 1, end, mines - 1, then);
      add_mines(column, -1);
    }
  }

  void add_mines(int column, int count) {
    counts_[column] += count * mine;
    for (const int near : neighbours_[column]) counts_[near] += count;
  }

  void add_row() {
    layouts_.entries.resize(layouts_.entries.size() + layouts_.width);
    std::transform(counts_.begin(), counts_.end(), layouts_.entries.end() - layouts_.width,
                   [](int count) { return static_cast<Layouts::Entry>(1 << std::min(count, 15)); });
    ++layouts_.rows;
  }

  const Scope& scope_;
  Layouts layouts_;
  std::vector<int> first_column_;  ///< of each region, then of the loose cells
  std::vector<FixedList<int, 8>> neighbours_;
  std::vector<std::vector<bool>> fits_;  ///< by region and total: can it and all after hold that?
  std::vector<int> counts_;              ///< by column: mines round it, plus `mine` if it is one
};

}  // namespace

Layouts list_layouts(const Field& field, const Scope& scope) {
  return Lister(field, scope).list();
}

}  // namespace gamesolve::minesweeper::detail
