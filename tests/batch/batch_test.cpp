#include <doctest/doctest.h>

#include <set>

#include "gamesolve/analysis/generate.hpp"
#include "gamesolve/analysis/split.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"
#include "support/minimax.hpp"

namespace gamesolve::detail {
namespace {

const SolverOptions small{.memory = 4 << 20, .threads = 1};

Record record_of(const std::string& game, const Options& options,
                 const std::string& line = "start") {
  const auto saved = read_position_line(**standard_catalog().find(game), {line}, options);
  REQUIRE(saved);
  return *saved->record;
}

/// Runs rounds until none is needed. Some jobs get lost, and some are stopped by a limit.
Solution solve_in_rounds(const Position& root, JobPlan plan, Random& random) {
  JobTree tree(root, plan);
  Solver solver(small);
  for (int round = 0;; ++round) {
    REQUIRE(round < 2000);
    const Result<std::vector<Job>> jobs = tree.needed();
    REQUIRE(jobs);
    REQUIRE(jobs->empty() == tree.solution().exact);
    if (jobs->empty()) return tree.solution();
    for (const Job& job : *jobs) {
      if (random.below(8) == 0) continue;
      Position position = root;
      for (const std::string& move : job.moves) position = *position.after(move);
      Query query{.best_line = false, .window = job.window};
      if (random.below(8) == 0) query.max_nodes = 2;
      const Solution found = *solver.solve(position, query);
      REQUIRE(tree.add(job.moves, found.value, !found.exact));
    }
  }
}

TEST_CASE("rounds of jobs give the value and a best move that minimax gives") {
  const std::vector<std::pair<Record, int>> origins = {
      {record_of("tictactoe", {}), 0},
      {record_of("connect4", {{"size", {"5x4"}}}), 9},
      {record_of("othello", {{"size", {"4x4"}}}), 2},
      {record_of("kalah", {{"pits", {"3"}}, {"stones", {"2"}}}), 0},
      {record_of("checkers", {{"plies-left", {"7"}}}, "B:W18,K10:B12,K22"), 0},
      {record_of("chess", {{"plies-left", {"4"}}}, "k7/8/2K5/8/8/8/8/1R6 w - - 0 1"), 0},
  };
  Random random(9);
  for (const auto& [origin, least_plies] : origins) {
    test::Minimax minimax;
    for (int trial = 0; trial < 24; ++trial) {
      const Position root =
          test::after_random_moves(origin.position, least_plies + random.below(4), random);
      const JobPlan plan{1 + trial % 4, trial % 5 == 4, trial % 3 == 2};
      CAPTURE(root.variant());
      CAPTURE(trial);
      const Solution solution = solve_in_rounds(root, plan, random);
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
  const Position root = record_of("connect4", {}).position;
  JobTree tree(root, {});
  REQUIRE(tree.add({"1", "2"}, {1, 5}));
  CHECK(tree.add({"1", "2"}, {1, 5}));
  CHECK_FALSE(tree.add({"1", "2"}, {-3, 0}));
  CHECK_FALSE(tree.add({"7", "6"}, {-3, 0}));
  CHECK_FALSE(tree.add({"1", "8"}, {}));
  REQUIRE(tree.add({"4", "4"}, Bounds::exactly(-2)));
  REQUIRE(tree.add({"4"}, {-5, 1}));
  CHECK_FALSE(tree.needed());
}

std::vector<Record> generated(const Record& origin, Recipe recipe, std::size_t count) {
  Generator generator(origin, recipe, 5, small);
  std::vector<Record> records;
  while (records.size() < count && !generator.is_exhausted()) {
    if (const std::optional<Record> record = *generator.attempt()) records.push_back(*record);
  }
  return records;
}

TEST_CASE("the generator finds every position of a small game once") {
  const auto records =
      generated(record_of("tictactoe", {}), {.least_plies = 1, .most_plies = 2}, 99);
  std::set<std::string> keys;
  for (const Record& record : records) keys.insert(record.position.key());
  CHECK(records.size() == 9 + 9 * 8);
  CHECK(keys.size() == records.size());
}

TEST_CASE("puzzles are won in the plies asked for, by one move") {
  for (const Record& origin :
       {record_of("tictactoe", {}), record_of("connect4", {{"size", {"5x4"}}})}) {
    test::Minimax minimax;
    const int least = origin.position.info().name == "connect4" ? 10 : 0;
    const auto records = generated(origin, {least, 15, 3, true}, 20);
    CHECK(records.size() == 20);
    for (const Record& record : records) {
      const Score value = minimax.value(record.position);
      CHECK(value > 0);
      CHECK(valuation_of(record.position, Bounds::exactly(value)).plies == 3);
      int winning = 0;
      for (const Successor& next : record.position.successors()) winning += minimax.value(next) > 0;
      CHECK(winning == 1);
    }
  }
}

}  // namespace
}  // namespace gamesolve::detail
