#include "gamesolve/bowling/problem.hpp"

namespace gamesolve::bowling {

Result<SoloSolution> Problem::solve(const SoloRequest& /*request*/) const {
  return SoloSolution{.answer = Prospect{score(game_).total, max_possible(game_)}};
}

}  // namespace gamesolve::bowling
