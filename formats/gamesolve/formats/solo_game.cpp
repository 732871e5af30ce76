#include "gamesolve/formats/solo_game.hpp"

namespace gamesolve {

SoloRequest SoloQuery::request() const {
  return {.limits = Limits(limits.time, limits.max_nodes, limits.stop),
          .memory = resources.memory != 0 ? resources.memory : default_memory(),
          .weak = limits.weak,
          .best_line = limits.best_line,
          .switches = switches};
}

Result<void> SoloPosition::check(const Query& limits) const {
  const Result<void> sound = problem().check(Limits(limits.time, limits.max_nodes, limits.stop));
  return sound ? sound : placed(sound.error());
}

Result<Report> SoloPosition::solve(const SoloQuery& query) const {
  const Result<SoloSolution> solution = problem().solve(query.request());
  if (!solution) return placed(solution.error());
  return report(*solution, query.form);
}

}  // namespace gamesolve
