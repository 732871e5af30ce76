#pragma once

#include <optional>
#include <vector>

#include "gamesolve/minesweeper/counting/counter.hpp"

namespace gamesolve::minesweeper::detail {

/// A place where a fifty-fifty may be waiting: a pair of cells with one mine, or a square of four
/// with two, whose two layouts only its walls could tell apart. It springs if those are all mines.
///
///     W . . W      W . . W
///     W a b W      . a b .
///     W . . W      . b a .
///                  W . . W
struct Trap {
  FixedList<int, 4> cells;
  FixedList<int, 3> walls;  ///< those that are still unknown
  double loss = 0;          ///< the chance that it springs and the coin falls badly
};

/// The traps that are likely enough to matter.
void find_traps(const Field& field, Counter& counter, std::vector<Trap>& traps);

/// A cell that holds a mine only when a trap has sprung. It is safe or else a coin toss that
/// nothing can avoid, so no move is better.
std::optional<int> forced_guess(const std::vector<Trap>& traps, const Counter& counter);

}  // namespace gamesolve::minesweeper::detail
