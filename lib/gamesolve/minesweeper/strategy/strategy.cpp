#include "gamesolve/minesweeper/strategy/strategy.hpp"

#include <algorithm>

namespace gamesolve::minesweeper::detail {

// A corner is the likeliest cell to show a zero. A promised zero opens most a little way in.
Cell first_move(Size size, int mines, FirstClick promise) {
  if (promise == FirstClick::safe || mines > size.cells() - 9) return {};
  const int inset = size.cells() < 200 ? 2 : 3;
  return {Row{std::min(inset, (size.rows - 1) / 2)},
          Column{std::min(inset, (size.columns - 1) / 2)}};
}

int Strategy::guess(const Field& field) {
  if (const std::optional<int> cell = unavoidable_guess(field)) return *cell;
  if (const std::optional<ProvenPlay> play = search(field)) return play->cell;
  return guesser(field).choose(effort_.breadth).cell;
}

int Strategy::judged_guess(const Field& field) {
  const std::optional<int> cell = unavoidable_guess(field);
  return cell ? *cell : guesser(field).choose(effort_.breadth).cell;
}

std::optional<int> Strategy::unavoidable_guess(const Field& field) {
  find_traps(field, counter_, traps_);
  if (const std::optional<int> cell = forced_guess(traps_, counter_)) return cell;
  for (int region = 0; region < std::ssize(counter_.regions()); ++region) {
    if (const std::optional<int> cell = guess_in_isolation(field, region)) return cell;
  }
  return std::nullopt;
}

bool Strategy::can_search(double log_layouts, std::size_t cells) const {
  const double most = std::min(effort_.search_layouts, Layouts::most_rows) + 0.5;
  return log_layouts < std::log(most) && cells <= Layouts::most_cells;
}

// A region with a fixed total, about which no other cell can tell anything, is a game of its own.
std::optional<int> Strategy::guess_in_isolation(const Field& field, int index) {
  const Region& region = *counter_.regions()[index];
  if (region.starts[0].length > 1) return std::nullopt;
  const double log_layouts = counter_.log_layouts(index);
  if (!can_search(log_layouts, 9 * region.cells.size())) return std::nullopt;
  onlookers_.clear();
  for (const int cell : region.cells) {
    field.for_each(cell, field[cell].unknown, [&](int near) {
      if (std::ranges::count(region.cells, near) + std::ranges::count(onlookers_, near) == 0) {
        onlookers_.push_back(near);
      }
    });
  }
  // With onlookers the region's own numbers depend on them, which matters unless it is a coin toss.
  if (!onlookers_.empty() && log_layouts > std::log(2.5)) return std::nullopt;
  const Layouts layouts = list_layouts(
      field,
      {std::span(counter_.regions()).subspan(index, 1), {}, onlookers_, region.starts[0].least});
  if (onlookers_.empty()) {
    const std::optional<BestPlay> play = search_endgame(layouts, effort_.search_work, budget_);
    return play ? std::optional(play->cell) : std::nullopt;
  }
  const std::size_t first = region.cells.size();
  const bool unseen =
      std::equal(layouts.row(0) + first, layouts.row(0) + layouts.width, layouts.row(1) + first);
  return unseen ? std::optional(region.cells.front()) : std::nullopt;
}

std::optional<ProvenPlay> Strategy::search(const Field& field, std::span<const int> safe) {
  const std::size_t cells = field.unknown_cells() + safe.size();
  if (!can_search(counter_.log_layouts(), cells)) return std::nullopt;
  budget_.check(static_cast<std::size_t>(std::exp(counter_.log_layouts())) *
                (cells + Layouts::block) * 8);
  std::vector<int> loose;
  field.for_each_unknown([&](int cell) {
    if (counter_.is_loose(cell)) loose.push_back(cell);
  });
  const Layouts layouts =
      list_layouts(field, {counter_.regions(), loose, safe, field.mines_left()});
  const std::optional<BestPlay> play = search_endgame(layouts, effort_.search_work, budget_);
  if (!play) return std::nullopt;
  return ProvenPlay{play->cell, static_cast<double>(play->wins) / layouts.rows};
}

Guesser& Strategy::guesser(const Field& field) {
  guesser_.prepare(field, traps_);
  return guesser_;
}

}  // namespace gamesolve::minesweeper::detail
