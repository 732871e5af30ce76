#include <doctest/doctest.h>

#include <algorithm>
#include <map>

#include "gamesolve/analysis/job_feed.hpp"
#include "gamesolve/analysis/job_rounds.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"
#include "support/minimax.hpp"

namespace gamesolve::detail {
namespace {

const SolverOptions job_options{.memory = 4 << 20, .threads = 1, .use_stored = false};
constexpr std::uint64_t no_limit = std::uint64_t{1} << 40;

Record origin_of(const std::string& game, const Options& options,
                 const std::string& line = "start") {
  const auto saved = read_position_line(**standard_catalog().find(game), {line}, options);
  REQUIRE(saved);
  return *saved->record;
}

JobResult result_of(Solver& solver, Position position, const Job& job, std::uint64_t max_nodes) {
  for (const std::string& move : job.moves) position = *position.after(move);
  const Solution found =
      *solver.solve(position, {.best_line = false, .window = job.window, .max_nodes = max_nodes});
  return {found.value, !found.exact, found.nodes};
}

/// Also makes the jobs seem large, so that they are divided and raced.
void scramble_forecasts(JobFeed& feed, Random& random) {
  for (JobFeed::Fork& fork : feed.forks) {
    fork.forecasts.effort = no_limit;
    for (int& value : fork.forecasts.values) value = random.below(50'000) - 25'000;
  }
  feed.clock += 5000;
}

/// Until none is needed. Some jobs are late or lost, and some are stopped by a limit.
Solution solve_in_jobs(const Position& root, JobPlan plan, Random& random) {
  JobTree tree(root, plan);
  JobFeed feed;
  Solver solver(job_options);
  for (int call = 0;; ++call) {
    REQUIRE(call < 2000);
    const Result<std::vector<Job>> jobs =
        plan.workers > 0 ? feed_workers(tree, feed) : next_round(tree);
    REQUIRE(jobs);
    REQUIRE(jobs->empty() == tree.solution().exact);
    if (jobs->empty()) return tree.solution();
    if (plan.workers > 0) {
      CHECK(std::ssize(*jobs) <= plan.workers);
      CHECK(*feed_workers(tree, feed) == *jobs);
      if (random.below(4) == 0) scramble_forecasts(feed, random);
    }
    for (const Job& job : *jobs) {
      if (random.below(plan.workers > 0 ? 2 : 8) == 0) continue;
      const bool is_stopped = random.below(8) == 0;
      REQUIRE(tree.add(job.moves, result_of(solver, root, job, is_stopped ? 2 : no_limit)));
    }
  }
}

TEST_CASE("jobs, in rounds or for workers, give the value and a best move that minimax gives") {
  const std::vector<std::pair<Record, int>> origins = {
      {origin_of("tictactoe", {}), 0},
      {origin_of("connect4", {{"size", {"5x4"}}}), 9},
      {origin_of("othello", {{"size", {"4x4"}}}), 2},
      {origin_of("kalah", {{"pits", {"3"}}, {"stones", {"2"}}}), 0},
      {origin_of("hex", {{"size", {"3x3"}}}), 0},
      {origin_of("dots", {{"size", {"2x2"}}}), 3},
      {origin_of("checkers", {{"plies-left", {"7"}}}, "B:W18,K10:B12,K22"), 0},
      {origin_of("chess", {{"plies-left", {"4"}}}, "k7/8/2K5/8/8/8/8/1R6 w - - 0 1"), 0},
  };
  Random random(9);
  for (const auto& [origin, least_plies] : origins) {
    test::Minimax minimax;
    for (int trial = 0; trial < 40; ++trial) {
      const Position root =
          test::after_random_moves(origin.position, least_plies + random.below(4), random);
      const int workers = trial < 20 ? 0 : 1 << random.below(7);
      const JobPlan plan{1 + trial % 4, trial % 5 == 4, trial % 3 == 2, workers};
      CAPTURE(root.variant());
      CAPTURE(trial);
      const Solution solution = solve_in_jobs(root, plan, random);
      const auto is_right = [&](Bounds found, Score value) {
        return plan.weak ? outcome_of(found.lower) == outcome_of(value) &&
                               outcome_of(found.upper) == outcome_of(value)
                         : found == Bounds::exactly(value);
      };
      CHECK(is_right(solution.value, minimax.value(root)));
      if (root.ending()) continue;
      CHECK(is_right(solution.value, minimax.value(*root.play(solution.best_move.value()))));
      CHECK(solution.moves.size() == (plan.all ? root.legal_moves().size() : 0));
      for (const MoveValuation& move : solution.moves) {
        CHECK(is_right(move.value, minimax.value(*root.play(move.move))));
      }
    }
  }
}

TEST_CASE("results that contradict each other are refused, on one position or across a move") {
  const Position root = origin_of("connect4", {}).position;
  JobTree tree(root, {});
  REQUIRE(tree.add({"1", "2"}, {Bounds{1, 5}}));
  CHECK(tree.add({"1", "2"}, {Bounds{1, 5}}));
  CHECK_FALSE(tree.add({"1", "2"}, {Bounds{-3, 0}}));
  CHECK_FALSE(tree.add({"7", "6"}, {Bounds{-3, 0}}));
  CHECK_FALSE(tree.add({"1", "8"}, {}));
  REQUIRE(tree.add({"4", "4"}, {Bounds::exactly(-2)}));
  REQUIRE(tree.add({"4"}, {Bounds{-5, 1}}));
  CHECK_FALSE(next_round(tree));
}

TEST_CASE("sixteen workers are kept busy, and take under a third of the nodes of one solve") {
  constexpr int workers = 16;
  const Position root = origin_of("connect4", {{"size", {"6x5"}}}).position;
  const JobResult alone = [&] {
    Solver solver(job_options);
    return result_of(solver, root, {}, no_limit);
  }();
  struct Running {
    Job job;
    JobResult result;
    std::uint64_t end;
  };
  std::vector<Running> running;
  JobTree tree(root, {.workers = workers});
  JobFeed feed;
  std::uint64_t now = 0;
  for (auto jobs = *feed_workers(tree, feed); !jobs.empty(); jobs = *feed_workers(tree, feed)) {
    if (now == 0) CHECK(jobs.size() == workers);
    std::erase_if(running, [&](const Running& each) { return std::erase(jobs, each.job) == 0; });
    for (const Job& job : jobs) {
      Solver solver(job_options);
      const JobResult result = result_of(solver, root, job, no_limit);
      running.push_back({job, result, now + result.nodes});
    }
    const auto first = std::ranges::min_element(running, {}, &Running::end);
    now = first->end;
    REQUIRE(tree.add(first->job.moves, first->result));
    running.erase(first);
  }
  CHECK(tree.solution().value == alone.value);
  CHECK(now < alone.nodes / 3);
}

}  // namespace
}  // namespace gamesolve::detail
