#include "gamesolve/analysis/selftest/selftest.hpp"

#include <algorithm>
#include <array>

#include "gamesolve/analysis/selftest/round_trips.hpp"
#include "gamesolve/analysis/selftest/solver_check.hpp"
#include "gamesolve/search/promises/claims.hpp"
#include "gamesolve/search/promises/cycles.hpp"
#include "gamesolve/search/promises/exploration.hpp"
#include "gamesolve/search/promises/keys.hpp"
#include "gamesolve/search/promises/quick_check.hpp"

namespace gamesolve {
namespace {

using namespace detail;

/// Each graph is dropped before the next, which bounds the memory.
constexpr std::int64_t graph_work = 125'000;
/// Many shallow regions vary more; a deep one values states further from the end.
constexpr std::array<int, 4> regions_in_graph = {1, 300, 8, 50};

/// How much work goes with one state that gets each of the dearer checks.
constexpr int work_per_claim = 25;
constexpr int work_per_round_trip = 500;
constexpr int work_per_solve = 2500;

class Selftest {
 public:
  Selftest(const Game& game, const Position& root, const SelftestOptions& options)
      : game_(game), root_(root), options_(options), random_(options.seed) {}

  Result<SelftestReport> run() {
    // Whatever stops a solve must show here too.
    report_.broken = quick_check(root_);
    std::int64_t left = options_.moves;
    for (std::size_t round = 0; left > 0 && !is_over(); ++round, left -= graph_work) {
      const int work = static_cast<int>(std::min(left, graph_work));
      const int region = 1 + work / regions_in_graph[round % regions_in_graph.size()];
      GameGraph graph(root_);
      Result<void> ran;
      report_.broken = graph.first_broken([&] { ran = check(graph, work, region); });
      if (!ran) return ran.error();
      report_.stopped = !report_.broken && options_.limits.reached();
      report_.exhaustive = !report_.broken && !report_.stopped && graph.root().closed;
      report_.positions = (report_.exhaustive ? 0 : report_.positions) + std::ssize(graph.nodes());
    }
    return report_;
  }

 private:
  bool is_over() const { return report_.broken || report_.exhaustive || report_.stopped; }

  Result<void> check(GameGraph& graph, int work, int region) {
    const Limits& limits = options_.limits;
    explore(graph, {work, region}, random_, limits);
    check_no_cycle(graph);
    check_keys(graph);
    check_round_trips(graph, game_, 1 + work / work_per_round_trip, random_, limits);
    if (graph.root().finished) return {};
    const std::unique_ptr<AnyHints> hints = root_.state().make_hints();
    check_table_keys(graph, *hints);
    check_claims(graph, *hints, graph.root().closed ? work : 1 + work / work_per_claim, limits);
    const Result<int> solved =
        check_solver(graph, options_.solver, 1 + work / work_per_solve, random_, limits);
    if (!solved) return solved.error();
    report_.solved += *solved;
    return {};
  }

  const Game& game_;
  const Position& root_;
  const SelftestOptions& options_;
  Random random_;
  SelftestReport report_;
};

}  // namespace

Result<SelftestReport> selftest(const Game& game, const SelftestOptions& options) {
  const Result<Position> root = options.from ? *options.from : game.start();
  if (!root) return root.error();
  return Selftest(game, *root, options).run();
}

}  // namespace gamesolve
