#include "gamesolve/minefield/problem.hpp"

namespace gamesolve::minefield {

Result<SoloSolution> Problem::solve(const SoloRequest& request) const {
  Solution solution;
  if (walk_.status() != Status::active) {
    solution = {.won = walk_.status() == Status::won, .plies = 0};
  } else {
    solution.crossing = shortest_crossing(walk_.remainder(), request.limits, request.memory);
    const std::vector<Direction>& steps = solution.crossing.route.steps;
    solution.won = solution.crossing.possible;
    solution.best_move = steps.front();
    if (solution.won && solution.crossing.exact) solution.plies = static_cast<int>(steps.size());
    solution.seconds = request.limits.elapsed().count();
  }
  if (request.best_line) {
    solution.best_line = solution.won ? solution.crossing.route.steps : std::vector<Direction>();
  }
  return SoloSolution{solution.crossing.exact, solution.crossing.nodes, std::move(solution)};
}

}  // namespace gamesolve::minefield
