#pragma once

#include <cstdint>
#include <optional>

#include "gamesolve/minesweeper/counting/budget.hpp"
#include "gamesolve/minesweeper/strategy/layouts.hpp"

namespace gamesolve::minesweeper::detail {

struct BestPlay {
  int cell = 0;
  int wins = 0;  ///< layouts won by starting there and playing on perfectly
};

/// Searches every way to play. Gives nothing if that would mean reading more than `most_work`
/// rows, and throws OverBudget. Some cell must be safe in some layout.
std::optional<BestPlay> search_endgame(const Layouts& layouts, std::uint64_t most_work,
                                       const Budget& budget);

}  // namespace gamesolve::minesweeper::detail
