#include <doctest/doctest.h>

#include <algorithm>

#include "mnk/boards.hpp"
#include "support/minimax.hpp"

using namespace gamesolve;
using namespace gamesolve::test;

namespace {

/// Random moves that complete no line, until so many cells are empty or there is no such move.
Position quiet_position(Position position, int empties, Random& random) {
  for (auto moves = position.legal_moves(); std::ssize(moves) > empties;) {
    random.shuffle(moves);
    const auto quiet = std::ranges::find_if(
        moves, [&](const std::string& move) { return !position.after(move)->ending(); });
    if (quiet == moves.end()) break;
    position = *position.after(*quiet);
    moves.erase(quiet);
  }
  return position;
}

Position after(Position position, const std::vector<std::string>& moves) {
  for (const std::string& move : moves) position = *position.after(move);
  return position;
}

}  // namespace

TEST_CASE("the hinted search equals minimax on every position of small boards") {
  for (const auto& [size, k] : {std::pair{"3x3", 3},
                                {"3x3", 2},
                                {"2x2", 1},
                                {"7x1", 3},
                                {"1x6", 2},
                                {"2x4", 3},
                                {"2x2", 3}}) {
    Solver solver({.threads = 1});
    Minimax minimax;
    for (const Position& position : all_positions(mnk_start(size, k))) {
      check_solve(solver, minimax, position, {.all = true});
    }
  }
}

TEST_CASE("the hinted search equals minimax late in games on all sizes of board") {
  Random random(1);
  for (const auto& [size, k] :
       {std::pair{"4x4", 3}, {"5x5", 4}, {"8x8", 5}, {"15x15", 6}, {"19x19", 7}}) {
    Solver solver({.threads = 1});
    Minimax minimax;
    for (int game = 0; game < 6; ++game) {
      const Position position = quiet_position(mnk_start(size, k), 7, random);
      if (position.legal_moves().size() > 8) continue;
      check_solve(solver, minimax, position, {.weak = game % 2 == 0, .all = true});
    }
  }
}

TEST_CASE("the published values of empty boards") {
  const auto outcome = [](const char* size, int k) {
    return Solver({.threads = 1}).solve(mnk_start(size, k), {.weak = true})->outcome;
  };
  CHECK(outcome("4x3", 3) == Outcome::win);
  CHECK(outcome("4x4", 3) == Outcome::win);
  CHECK(outcome("6x5", 4) == Outcome::win);
  CHECK(outcome("4x4", 4) == Outcome::tie);
  CHECK(outcome("5x5", 4) == Outcome::tie);
  CHECK(outcome("7x4", 4) == Outcome::tie);
  CHECK(outcome("6x6", 5) == Outcome::tie);
  CHECK(outcome("7x7", 5) == Outcome::tie);
}

TEST_CASE("a double three wins gomoku in five plies") {
  const Position position =
      after(*mnk::gomoku().start(), {"h8", "a1", "i8", "a15", "j9", "o1", "j10", "o15"});
  const auto solution = Solver({.threads = 1}).solve(position);
  CHECK(solution->plies == 5);
  CHECK(solution->outcome == Outcome::win);
}

TEST_CASE("a search that is cut short on a large board claims nothing") {
  const auto solution = Solver({.threads = 1}).solve(*mnk::gomoku().start(), {.max_nodes = 3000});
  CHECK(!solution->exact);
  CHECK(!solution->outcome);
  CHECK(!solution->best_move);
}

TEST_CASE("a side that has lost to two threes still stands in the way") {
  const Position lost =
      after(mnk_start("15x15", 5), {"h8", "a1", "i8", "o1", "j9", "a13", "j10", "o13", "j8"});
  const Solution solution = *Solver({.threads = 1}).solve(lost);
  REQUIRE(solution.plies == 4);
  const std::vector<std::string> blocks = {"g8", "k8", "j7", "j11"};
  CHECK(std::ranges::count(blocks, solution.best_line[0]) == 1);
}
