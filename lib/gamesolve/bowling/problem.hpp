#pragma once

#include "gamesolve/bowling/score.hpp"
#include "gamesolve/core/solo.hpp"

namespace gamesolve::bowling {

/// Where a game stands, and how far it can still go.
struct Prospect {
  int total = 0;
  int max_possible = 0;
};

/// Its answer is a Prospect. The game must outlive it.
class Problem final : public SoloProblem {
 public:
  explicit Problem(const Game& game) : game_(game) {}

  Result<SoloSolution> solve(const SoloRequest& request) const override;

 private:
  const Game& game_;
};

}  // namespace gamesolve::bowling
