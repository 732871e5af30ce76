#pragma once

#include "gamesolve/core/solo.hpp"
#include "gamesolve/minesweeper/analysis.hpp"

namespace gamesolve::minesweeper {

/// Its answer is an Analysis, and its errors are those of analyse(). The view must outlive it.
class Problem final : public SoloProblem {
 public:
  /// `known_to_fit` tells that the mines under the numbers are known.
  Problem(const View& view, bool known_to_fit, bool lost)
      : view_(view), known_to_fit_(known_to_fit), lost_(lost) {}

  Result<void> check(const Limits& limits) const override;
  Result<SoloSolution> solve(const SoloRequest& request) const override;

 private:
  const View& view_;
  bool known_to_fit_;
  bool lost_;
};

}  // namespace gamesolve::minesweeper
