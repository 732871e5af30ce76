#include "gamesolve/minesweeper/counting/field.hpp"

namespace gamesolve::minesweeper::detail {
namespace {

constexpr std::uint8_t single_due = 1;
constexpr std::uint8_t pair_due = 2;

/// How the neighbour in a direction sees the cell.
constexpr Round seen_from(int direction) {
  return static_cast<Round>(0x80 >> direction);
}

}  // namespace

Field::Field(Size size, int mines)
    : size_(size),
      steps_{-stride() - 1, -stride(), -stride() + 1, -1, 1, stride() - 1, stride(), stride() + 1},
      sites_((size.rows + 2) * stride() + 1),
      unknown_cells_(size.cells()),
      mines_left_(mines),
      due_(sites_.size()) {
  for (int i = 0; i < size.cells(); ++i) {
    const int cell = index_of(size.cell_at(i));
    sites_[cell].kind = Kind::unknown;
    for (int way = 0; way < 8; ++way) sites_[neighbour(cell, way)].unknown |= seen_from(way);
  }
}

void Field::review(int number) {
  if ((due_[number] & single_due) != 0) return;
  due_[number] |= single_due;
  singles_due_.push_back(number);
}

void Field::settle(int cell, Kind kind) {
  sites_[cell].kind = kind;
  --unknown_cells_;
  Site* const centre = &sites_[cell];
  const std::array<int, 8> steps = steps_;
  for (int way = 0; way < 8; ++way) centre[steps[way]].unknown &= ~seen_from(way);
  for_each(cell, centre->numbers, [&](int number) { review(number); });
}

void Field::mark_mine(int cell) {
  settle(cell, Kind::mine);
  --mines_left_;
  for (const int step : steps_) --sites_[cell + step].need;
}

void Field::mark_safe(int cell) {
  settle(cell, Kind::safe);
  fresh_safe_.push_back(cell);
}

void Field::show(int cell, int number) {
  if (is_unknown(cell)) settle(cell, Kind::number);
  Site* const centre = &sites_[cell];
  centre->kind = Kind::number;
  centre->need = static_cast<std::int8_t>(centre->need + number);
  const std::array<int, 8> steps = steps_;
  for (int way = 0; way < 8; ++way) centre[steps[way]].numbers |= seen_from(way);
  if (centre->unknown == 0 && centre->need == 0) return;
  clues_.push_back(cell);
  review(cell);
}

void Field::toggle_supposed(int cell) {
  const bool supposing = is_unknown(cell);
  sites_[cell].kind = supposing ? Kind::number : Kind::unknown;
  unknown_cells_ += supposing ? -1 : 1;
  for (int way = 0; way < 8; ++way) {
    sites_[neighbour(cell, way)].unknown ^= seen_from(way);
    sites_[neighbour(cell, way)].numbers ^= seen_from(way);
  }
}

const std::vector<int>& Field::clues() {
  std::erase_if(clues_, [&](int cell) { return sites_[cell].unknown == 0; });
  return clues_;
}

Window Field::numbers_touching(int centre, Window cells) const {
  Window numbers = 0;
  for (; cells != 0; cells &= cells - 1) {
    const int bit = std::countr_zero(cells);
    numbers |= in_window(sites_[in_reach(centre, bit)].numbers, bit);
  }
  return numbers;
}

void Field::deduce() {
  while (!contradiction_) {
    if (!singles_due_.empty()) {
      const int number = singles_due_.back();
      singles_due_.pop_back();
      apply_single(number);
      due_[number] &= ~single_due;
    } else if (fresh_safe_.empty() && !pairs_due_.empty()) {
      const int number = pairs_due_.back();
      pairs_due_.pop_back();
      due_[number] &= ~pair_due;
      if (sites_[number].unknown != 0) apply_pairs(number);
    } else {
      return;
    }
  }
}

void Field::apply_single(int number) {
  const Site site = sites_[number];
  const int room = std::popcount(site.unknown);
  if (site.need == 0) {
    for_each(number, site.unknown, [&](int cell) { mark_safe(cell); });
  } else if (site.need == room) {
    for_each(number, site.unknown, [&](int cell) { mark_mine(cell); });
  } else if (site.need < 0 || site.need > room) {
    contradiction_ = number;
  } else if ((due_[number] & pair_due) == 0) {
    due_[number] |= pair_due;
    pairs_due_.push_back(number);
  }
}

// If one number needs as many more mines than another as it has cells of its own, those are all
// mines, and the other's own cells are all safe.
void Field::apply_pairs(int number) {
  const Window ours = in_window(sites_[number].unknown, window_centre);
  for (Window others = numbers_touching(number, ours); others != 0; others &= others - 1) {
    const int bit = std::countr_zero(others);
    const Site other = sites_[in_reach(number, bit)];
    const Window theirs = in_window(other.unknown, bit);
    const int surplus = sites_[number].need - other.need;
    Window mines = ours & ~theirs;
    Window safe = theirs & ~ours;
    if (-surplus == std::popcount(safe)) {
      std::swap(mines, safe);
    } else if (surplus != std::popcount(mines)) {
      continue;
    }
    if (ours == theirs) continue;
    for_each_in(number, mines, [&](int cell) { mark_mine(cell); });
    for_each_in(number, safe, [&](int cell) { mark_safe(cell); });
    review(number);
    return;
  }
}

}  // namespace gamesolve::minesweeper::detail
