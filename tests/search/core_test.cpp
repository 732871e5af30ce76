#include <doctest/doctest.h>

#include "search/graph_game.hpp"
#include "support/minimax.hpp"

using namespace gamesolve;
using namespace gamesolve::test;

namespace {

using Race = GraphGame<Scoring::outcome, false>;
using Maze = GraphGame<Scoring::outcome, true>;
using Tally = GraphGame<Scoring::margin, false>;

template <class Opening>
void check_every_position(Opening opening) {
  for (int seed = 0; seed < 12; ++seed) {
    Minimax minimax;
    Solver solver({.memory = 1 << 20, .threads = 1});
    for (const Position& position : all_positions(opening(seed))) {
      if (seed % 3 == 0) solver = Solver({.memory = 1 << 20, .threads = 1});
      check_solve(solver, minimax, position, {.weak = seed % 2 == 0, .all = seed % 4 < 2});
    }
  }
}

}  // namespace

TEST_CASE("rules alone give minimax's answers") {
  SUBCASE("scored by outcome") {
    check_every_position([](int seed) { return Race::opening(seed); });
  }
  SUBCASE("scored by margin") {
    check_every_position([](int seed) { return Tally::opening(seed); });
  }
  SUBCASE("with loops") {
    check_every_position([](int seed) { return Maze::opening(seed, 60).with_plies_left(30); });
  }
}

TEST_CASE("one table serves every turn counter") {
  Random random(1);
  Minimax minimax;
  Solver solver({.threads = 1});
  for (const Position& position : all_positions(Maze::opening(5))) {
    for (int round = 0; round < 4; ++round) {
      check_solve(solver, minimax, position.with_plies_left(random.below(14)), {.all = true});
    }
  }
}

TEST_CASE("a tie that more plies would change says so") {
  Minimax minimax;
  int seen = 0;
  for (const Position& position : all_positions(Maze::opening(3))) {
    const Score value = minimax.value(position.with_plies_left(20));
    if (value == 0 || plies_of(value) < 2) continue;
    const auto cut = Solver().solve(position.with_plies_left(plies_of(value) - 1));
    CHECK(cut->outcome == Outcome::tie);
    CHECK(cut->tie_by_counter);
    CHECK(Solver().solve(position.with_plies_left(plies_of(value)))->plies == plies_of(value));
    ++seen;
  }
  CHECK(seen > 20);
}

TEST_CASE("a window is answered on the right side") {
  Random random(2);
  Minimax minimax;
  for (const Position& position : all_positions(Tally::opening(1))) {
    const Score edge = random.below(200) - 100;
    const Bounds window{edge, edge + 1 + random.below(20)};
    const Bounds proven = Solver({.threads = 1}).solve(position, {.window = window})->value;
    const Score value = minimax.value(position);
    CHECK(std::clamp(value, proven.lower, proven.upper) == value);
    CHECK(std::clamp(proven.lower, window.lower, window.upper) ==
          std::clamp(proven.upper, window.lower, window.upper));
  }
}

TEST_CASE("threads and a table that is too small change no answer") {
  for (int seed = 1; seed <= 3; ++seed) {
    const Position position = Tally::opening(seed, 60000);
    Minimax minimax;
    for (const int threads : {1, 2, 8}) {
      Solver solver({.memory = 1, .threads = threads});
      check_solve(solver, minimax, position, {.all = true});
      solver = Solver({.threads = threads});
      check_solve(solver, minimax, position, {.all = true, .max_nodes = 1 << 30});
    }
  }
}

TEST_CASE("a limit leaves true bounds and no score") {
  const Position position = Tally::opening(1, 60000);
  const Score value = Minimax().value(position);
  const auto whole = Solver({.threads = 1}).solve(position, {.best_line = false});
  CHECK(Solver({.threads = 1}).solve(position, {.best_line = false})->nodes == whole->nodes);
  for (const std::uint64_t nodes : {std::uint64_t{0}, whole->nodes / 4, whole->nodes / 2}) {
    const auto cut = Solver({.threads = 1}).solve(position, {.max_nodes = nodes});
    CHECK_FALSE(cut->exact);
    CHECK_FALSE(cut->score);
    CHECK(std::clamp(value, cut->bounds.lower, cut->bounds.upper) == value);
  }
  const std::atomic<bool> stop = true;
  CHECK_FALSE(Solver().solve(position, {.stop = &stop})->exact);
}

TEST_CASE("memory that cannot be had is an error") {
  const auto solution = Solver({.memory = std::size_t{1} << 60}).solve(Race::opening(1));
  REQUIRE_FALSE(solution);
  CHECK(solution.error().fault == Fault::system);
}

TEST_CASE("a deep enough look ahead ranks the best move first") {
  Minimax minimax;
  Solver solver;
  for (const Position& position : all_positions(Race::opening(4, 40))) {
    if (position.ending()) continue;
    const Estimate best = solver.estimate(position, {.depth = 50})->front();
    CHECK(outcome_of(best.value) == outcome_of(minimax.value(position)));
    CHECK(outcome_of(minimax.value(*position.play(best.move))) == outcome_of(best.value));
  }
}

TEST_CASE("a finished game has an outcome but no move") {
  Random random(3);
  const Position end = after_random_moves(Race::opening(2), 1000, random);
  CHECK(*who_will_win(end) == end.ending()->outcome);
  CHECK_FALSE(best_move(end));
  CHECK_FALSE(end.after("a"));
  CHECK(Race::opening(2).after("z").error().message.starts_with("'z' is not a legal move"));
}

TEST_CASE("a guide that learns over many positions changes no answer") {
  for (const Position& opening : {Race::opening(1, 9000), Tally::opening(1, 9000)}) {
    Minimax minimax;
    Solver solver({.memory = 1 << 16, .threads = 1});
    const std::vector<Position> positions = all_positions(opening);
    std::uint64_t nodes = 0;
    for (std::size_t i = 0; nodes < 300'000; ++i) {
      const Position& position = positions[i % positions.size()];
      nodes += solver.solve(position, {.all = true})->nodes;
      if (i % 16 == 0) check_solve(solver, minimax, position, {});
    }
  }
}
