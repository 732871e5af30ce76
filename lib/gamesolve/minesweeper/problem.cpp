#include "gamesolve/minesweeper/problem.hpp"

#include <algorithm>

namespace gamesolve::minesweeper {

Result<void> Problem::check(const Limits& limits) const {
  if (known_to_fit_) return {};
  return minesweeper::check(
      view_, {.memory = 16 << 20, .time = limits.time_left(), .stop = limits.stop_flag()});
}

Result<SoloSolution> Problem::solve(const SoloRequest& request) const {
  AnalysisOptions options{.trust_flags = std::ranges::count(request.switches, "trust-flags") > 0,
                          .memory = request.memory,
                          .time = request.limits.time_left(),
                          .stop = request.limits.stop_flag()};
  if (lost_ || request.weak) options.search_layouts = 0;
  Result<Analysis> analysis = analyse(view_, options);
  if (!analysis) return analysis.error();
  if (lost_) {
    analysis->best_move.reset();
    analysis->win_probability = 0;
  }
  return SoloSolution{.exact = analysis->exact, .answer = *std::move(analysis)};
}

}  // namespace gamesolve::minesweeper
