#pragma once

#include "gamesolve/core/solo.hpp"
#include "gamesolve/minefield/crossing.hpp"

namespace gamesolve::minefield {

struct Solution {
  Crossing crossing;  ///< empty in a finished game
  bool won = false;
  std::optional<int> plies;
  /// In a lost position, the first step of the safest route.
  std::optional<Direction> best_move;
  std::optional<std::vector<Direction>> best_line;  ///< if it was asked for
  double seconds = 0;
};

/// Its answer is a Solution. The walk must outlive it.
class Problem final : public SoloProblem {
 public:
  explicit Problem(const Walk& walk) : walk_(walk) {}

  Result<SoloSolution> solve(const SoloRequest& request) const override;

 private:
  const Walk& walk_;
};

}  // namespace gamesolve::minefield
