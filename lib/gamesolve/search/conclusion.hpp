#pragma once

#include <utility>

#include "gamesolve/search/solver.hpp"

namespace gamesolve::detail {

/// Names the sides in a solution of `position`, and withholds the score unless it is exact.
inline void conclude(Solution& solution, const Position& position) {
  solution.turn = position.turn();
  if (solution.outcome == Outcome::win) solution.winner = position.turn();
  if (solution.outcome == Outcome::loss) solution.winner = opponent(position.turn());
  if (solution.exact) return;
  solution.score.reset();
  if (solution.plies) solution.plies_at_most = std::exchange(solution.plies, std::nullopt);
}

}  // namespace gamesolve::detail
