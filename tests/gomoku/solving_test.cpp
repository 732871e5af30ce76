#include <doctest/doctest.h>

#include "gomoku/positions.hpp"
#include "support/minimax.hpp"

namespace gamesolve::test {
namespace {

bool has_five(const Position& position) {
  return std::ranges::any_of(position.successors(), [&](const Successor& next) {
    return next.position.ending() && next.position.ending()->winner == position.turn();
  });
}

/// Whether the side to move wins within so many plies, by the rules alone.
bool wins_within(const Position& position, int plies) {
  if (plies < 3 || has_five(position)) return has_five(position);
  return std::ranges::any_of(position.successors(), [&](const Successor& next) {
    return !next.position.ending() &&
           std::ranges::all_of(next.position.successors(), [&](const Successor& reply) {
             return !reply.position.ending() && wins_within(reply.position, plies - 2);
           });
  });
}

/// Whether it wins by moves that each leave at most one reply that does not lose at once.
bool wins_by_fours(const Position& position) {
  if (has_five(position)) return true;
  return std::ranges::any_of(position.successors(), [&](const Successor& next) {
    if (next.position.ending()) return false;
    std::vector<Successor> replies = next.position.successors();
    std::erase_if(replies, [](const Successor& reply) { return has_five(reply.position); });
    return replies.empty() || (replies.size() == 1 && !replies[0].position.ending() &&
                               wins_by_fours(replies[0].position));
  });
}

TEST_CASE("the search equals minimax late in games under the tournament rules") {
  for (const char* rule : {"standard", "renju"}) {
    Random random(1);
    Solver solver({.threads = 1});
    for (int round = 0; round < 25; ++round) {
      Minimax minimax;
      const Position start = without_fours(gomoku_after("", rule, "7x6"), 34, random);
      if (start.legal_moves().size() <= 9) check_solve(solver, minimax, start, {.all = true});
    }
  }
}

TEST_CASE("the fastest win is found under each rule") {
  for (const std::string& rule : gomoku_rules) {
    Random random(2);
    Solver solver({.threads = 1});
    int wins = 0;
    for (int round = 0; round < 25; ++round) {
      const Position start = without_fours(gomoku_after("", rule, "8x7"), 22 + round % 9, random);
      for (const int plies : {3, 5}) {
        const Score target = win_in(plies);
        const bool found =
            solver.solve(start, {.window = {target - 1, target}})->value.lower >= target;
        REQUIRE(found == wins_within(start, plies));
        wins += int{found};
      }
    }
    CHECK(wins > 5);
  }
}

TEST_CASE("a win by fours is found exactly where there is one, with a line to the five") {
  for (const std::string& rule : gomoku_rules) {
    Random random(3);
    Solver solver({.threads = 1});
    int wins = 0;
    for (int round = 0; round < 40; ++round) {
      Position position = without_fours(gomoku_after("", rule, "7x7"), 16 + round % 13, random);
      const Solution solution = *solver.solve(position, {.threats = Threats::fours});
      REQUIRE(solution.no_threat_win == !wins_by_fours(position));
      REQUIRE(solution.outcome.has_value() == !solution.no_threat_win);
      if (solution.no_threat_win) continue;
      ++wins;
      CHECK(std::ssize(solution.best_line) == solution.plies_at_most);
      for (const std::string& move : solution.best_line) position = *position.after(move);
      CHECK(position.ending()->winner == solution.winner);
    }
    CHECK(wins > 5);
    CHECK(wins < 35);
  }
}

TEST_CASE("threes win where fours do not, and a quiet move where neither does") {
  Solver solver({.threads = 1});
  const Position crossing = gomoku_after("f8 a1 g8 a3 h7 a15 h6 o1");
  CHECK(solver.solve(crossing, {.threats = Threats::fours})->no_threat_win);
  const Solution by_threes = *solver.solve(crossing, {.all = true, .threats = Threats::threes});
  CHECK(by_threes.outcome == Outcome::win);
  CHECK(by_threes.best_move == "h8");
  CHECK(by_threes.best_line.size() == 5);
  const auto move = [&](const char* name) {
    return *std::ranges::find(by_threes.moves, name, &MoveValuation::move);
  };
  CHECK(move("h8").plies_at_most == 5);
  CHECK(move("n14").no_threat_win);

  const Position apart = gomoku_after("h8 a1 i9 o1");
  CHECK(solver.solve(apart, {.threats = Threats::threes})->no_threat_win);
  CHECK(solver.solve(apart, {.weak = true})->outcome == Outcome::win);
}

TEST_CASE("White wins in renju by a four that Black may not block") {
  const std::string moves = "f8 i9 g8 j10 h7 k11 h6 a1 g7 a15 m13";
  Solver solver({.threads = 1});
  const Solution trap = *solver.solve(gomoku_after(moves, "renju"));
  CHECK(trap.best_move == "l12");
  CHECK(trap.plies == 3);
  CHECK(solver.solve(gomoku_after(moves, "standard"), {.threats = Threats::fours})->no_threat_win);
}

TEST_CASE("a loss by threats comes with a line to its end") {
  Position position = gomoku_after("j7 i7 g7 i10 g8 g10 g6");
  const Solution solution = *Solver({.threads = 1}).solve(position, {.weak = true});
  CHECK(solution.outcome == Outcome::loss);
  CHECK(solution.best_move == solution.best_line.front());
  for (const std::string& move : solution.best_line) position = *position.after(move);
  CHECK(position.ending()->winner == Player::first);
}

}  // namespace
}  // namespace gamesolve::test
