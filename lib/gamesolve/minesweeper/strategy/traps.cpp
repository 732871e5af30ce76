#include "gamesolve/minesweeper/strategy/traps.hpp"

#include <algorithm>

namespace gamesolve::minesweeper::detail {
namespace {

constexpr double least_loss = 0.002;

/// A cell of a trap, and its neighbours that are walls.
struct Corner {
  int cell;
  Round walls;
};

/// The first half of `corners` holds the mines in one layout, the second half in the other.
template <std::size_t Count>
void consider(const Field& field, Counter& counter, const std::array<Corner, Count>& corners,
              std::vector<Trap>& traps) {
  int unknown_walls = 0;
  bool near_numbers = false;
  for (const Corner& corner : corners) {
    if ((field[corner.cell].numbers & corner.walls) != 0) return;
    near_numbers |= field[corner.cell].numbers != 0;
    unknown_walls += std::popcount(static_cast<Round>(field[corner.cell].unknown & corner.walls));
  }
  // Where no number hints at them, four mines in given cells are too rare to count.
  const int most_walls = near_numbers ? 3 : 3 - static_cast<int>(Count / 2);
  if (unknown_walls > most_walls) return;

  Trap trap;
  FixedList<int, 5> mines;
  FixedList<int, 2> safe;
  for (const Corner& corner : corners) {
    if (trap.cells.size() < static_cast<int>(Count / 2)) {
      mines.push_back(corner.cell);
    } else {
      safe.push_back(corner.cell);
    }
    trap.cells.push_back(corner.cell);
    field.for_each(corner.cell, field[corner.cell].unknown & corner.walls, [&](int wall) {
      trap.walls.push_back(wall);
      mines.push_back(wall);
    });
  }
  if (mines.size() > field.mines_left()) return;
  trap.loss = counter.joint_chance({mines.begin(), mines.end()}, {safe.begin(), safe.end()});
  if (trap.loss >= least_loss) traps.push_back(trap);
}

}  // namespace

void find_traps(const Field& field, Counter& counter, std::vector<Trap>& traps) {
  constexpr Round above = 0x07, left = 0x29, right = 0x94, below = 0xE0;
  traps.clear();
  field.for_each_unknown([&](int cell) {
    if (field[cell].unknown == 0xFF && field[cell + field.stride() + 1].unknown == 0xFF) return;
    const int east = cell + 1;
    const int south = cell + field.stride();
    const bool across = field.is_unknown(east);
    const bool down = field.is_unknown(south);
    if (across) consider<2>(field, counter, {{{cell, left}, {east, right}}}, traps);
    if (down) consider<2>(field, counter, {{{cell, above}, {south, below}}}, traps);
    if (across && down && field.is_unknown(south + 1)) {
      consider<4>(field, counter,
                  {{{cell, above & left},
                    {south + 1, below & right},
                    {east, above & right},
                    {south, below & left}}},
                  traps);
    }
  });
}

std::optional<int> forced_guess(const std::vector<Trap>& traps, const Counter& counter) {
  for (const Trap& trap : traps) {
    for (const int cell : trap.cells) {
      if (trap.loss >= counter.chance(cell) * (1 - 1e-9)) return cell;
    }
  }
  return std::nullopt;
}

}  // namespace gamesolve::minesweeper::detail
