#include <doctest/doctest.h>

#include "gamesolve/gamesolve.hpp"
#include "support/minimax.hpp"

using namespace gamesolve;
using namespace gamesolve::test;

TEST_CASE("an estimate to a depth repeats, and all its moves are legal") {
  Random random(1);
  for (const char* game :
       {"chess", "checkers", "gomoku", "connect4", "othello", "kalah", "tictactoe"}) {
    Solver solver({.memory = 16 << 20, .threads = 2});
    for (int round = 0; round < 8; ++round) {
      const Position position =
          after_random_moves(read_position(game, "start")->position, 5 * round, random);
      if (position.ending()) continue;
      CAPTURE(game);
      const std::vector<Estimate> all = *solver.estimate(position, {.all = true, .depth = 3});
      CHECK(all.size() == position.legal_moves().size());
      CHECK(std::ranges::is_sorted(all, std::greater{}, &Estimate::value));
      CHECK(solver.estimate(position, {.all = true, .depth = 3})->front().nodes ==
            all.front().nodes);
      Result<Position> end = position;
      const Estimate shared = solver.estimate(position, {.max_nodes = 3000})->front();
      for (const std::string& move : shared.line) end = end->after(move);
      CHECK(end);
    }
  }
}

TEST_CASE("a game with no evaluation opens in the centre and blocks a row") {
  Solver solver({.memory = 16 << 20, .threads = 1});
  const auto move_after = [&](const char* moves, int depth) {
    return solver.estimate(read_position("tictactoe", moves)->position, {.depth = depth})
        ->front()
        .move;
  };
  CHECK(move_after("a1 b2 b1", 2) == "c1");
  CHECK(move_after("a1", 6) == "b2");
}
