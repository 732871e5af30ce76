#pragma once

#include <utility>

#include "gamesolve/search/solver.hpp"

namespace gamesolve::detail {

/// Names the sides in a solution of `position`, and withholds what is not proven.
inline void conclude(Solution& solution, const Position& position) {
  solution.turn = position.turn();
  if (solution.outcome == Outcome::win) solution.winner = position.turn();
  if (solution.outcome == Outcome::loss) solution.winner = opponent(position.turn());
  if (solution.outcome) solution.best_move = solution.bounding_move;
  if (solution.exact) return;
  solution.score.reset();
  if (solution.plies) solution.plies_at_most = std::exchange(solution.plies, std::nullopt);
}

}  // namespace gamesolve::detail
