#include "gamesolve/minesweeper/dealer.hpp"

#include <cstdlib>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/minesweeper/counting/playout.hpp"

namespace gamesolve::minesweeper::detail {
namespace {

/// Up to this size a board may need a count of all layouts. Larger ones need two numbers at most.
constexpr int most_cells_to_count = 1000;
/// Fresh boards keep the choice fair, and on the standard levels one of these always serves.
constexpr int fresh_tries = 200;
constexpr int most_tries = 5000;
constexpr int most_cells_tried = 60'000'000;

bool logic_clears(Playout& playout, Counter* counter) {
  try {
    counter != nullptr ? playout.follow_counts(*counter) : playout.follow_numbers();
  } catch (const OverBudget&) {
    return false;
  }
  return playout.won();
}

}  // namespace

bool Dealer::is_spared(Cell cell) const {
  const int reach = deal_.promise() == FirstClick::zero ? 1 : 0;
  return std::abs(cell.row.index - first_.row.index) <= reach &&
         std::abs(cell.column.index - first_.column.index) <= reach;
}

Grid<bool> Dealer::deal() {
  Grid<bool> mines(deal_.size);
  for (int laid = 0; laid < deal_.mines;) {
    const Cell cell = deal_.size.cell_at(random_.below(deal_.size.cells()));
    if (is_spared(cell) || mines.at(cell)) continue;
    mines.set(cell, true);
    ++laid;
  }
  return mines;
}

Result<Grid<bool>> Dealer::deal_without_guesses() {
  const int cells = deal_.size.cells();
  const bool small = cells <= most_cells_to_count;
  const std::unique_ptr<Counter> counter = small ? Counter::make(deal_.size, {}) : nullptr;
  Playout playout(deal_.size, deal_.mines);
  Grid<bool> mines = deal();
  for (int tries = 1; tries <= std::min(most_tries, most_cells_tried / cells); ++tries) {
    playout.restart(mines);
    playout.uncover(playout.field().index_of(first_));
    if (logic_clears(playout, counter.get())) return mines;
    if (small && tries < fresh_tries) {
      mines = deal();
    } else {
      loosen(playout.field(), mines);
    }
  }
  return Error{"found no board with " + gamesolve::detail::counted(deal_.mines, "mine") +
               " that logic alone can clear from " + name_of(first_) + ": try fewer mines"};
}

void Dealer::loosen(const Field& field, Grid<bool>& mines) {
  std::vector<Cell> blocking;
  std::vector<Cell> unseen;
  std::vector<Cell> seen;
  for (int i = 0; i < deal_.size.cells(); ++i) {
    const Cell cell = deal_.size.cell_at(i);
    const Field::Site site = field[field.index_of(cell)];
    const bool unknown = site.kind == Field::Kind::unknown;
    if (mines.at(cell)) {
      // A known mine is in the way if it walls in cells that no number reaches.
      bool walls_in = false;
      field.for_each(field.index_of(cell), site.unknown,
                     [&](int near) { walls_in |= field[near].numbers == 0; });
      if (site.numbers != 0 && (unknown || walls_in)) blocking.push_back(cell);
    } else if (!is_spared(cell)) {
      (unknown && site.numbers == 0 ? unseen : seen).push_back(cell);
    }
  }
  random_.shuffle(blocking);
  blocking.resize((blocking.size() + 1) / 2);
  // Mines pushed ahead of the player would pile up in the last cells, so those take only a share.
  for (const Cell cell : blocking) {
    const bool ahead = seen.empty() || (4 * unseen.size() > seen.size() && !unseen.empty());
    std::vector<Cell>& places = ahead ? unseen : seen;
    if (places.empty()) return;
    std::swap(places[random_.below(static_cast<int>(places.size()))], places.back());
    mines.set(cell, false);
    mines.set(places.back(), true);
    places.pop_back();
  }
}

}  // namespace gamesolve::minesweeper::detail
