#include <doctest/doctest.h>

#include "chess/boards.hpp"
#include "gamesolve/games/chess/mate_cost.hpp"
#include "gamesolve/games/chess/short_mates.hpp"
#include "support/minimax.hpp"

using namespace gamesolve;
using namespace gamesolve::chess;
using namespace gamesolve::chess::test;

namespace {

bool is_mated_within(const Board& board, int moves);

bool mates_within(const Board& board, int moves) {
  return moves > 0 &&
         any_move(board, [&](Move move) { return is_mated_within(play(board, move), moves - 1); });
}

bool is_mated_within(const Board& board, int moves) {
  if (!has_move(board)) return in_check(board);
  return moves > 0 &&
         !any_move(board, [&](Move move) { return !mates_within(play(board, move), moves); });
}

/// Whether `found` is right: a legal move that mates in time, if and only if there is one.
bool agrees(const Board& board, std::optional<Move> found, int moves) {
  if (!found) return !mates_within(board, moves);
  return any_move(board, [&](Move move) { return move == *found; }) &&
         is_mated_within(play(board, *found), moves - 1);
}

Solver small_solver() {
  return Solver({.memory = 16 << 20, .threads = 1});
}

}  // namespace

TEST_CASE("the short mates are those of a plain search") {
  Random random(2);
  std::array<int, 2> mates{};
  for (int round = 0; round < 100'000; ++round) {
    const Board board = random_board(random, 24);
    for (const int moves : {1, 2}) {
      if (moves == 2 && round % 40 != 0) continue;
      const auto found = moves == 1 ? mate_in_one(board) : mate_in_two(board);
      mates[moves - 1] += found.has_value();
      if (!agrees(board, found, moves)) FAIL(write_fen(position_of(board)));
    }
  }
  CHECK(mates[0] > 2000);
  CHECK(mates[1] > 100);
}

TEST_CASE("the escapes from a mate in two are those of a plain search") {
  Random random(5);
  int lost = 0;
  for (int round = 0; round < 1500; ++round) {
    const Board board = passed(random_board(random, 16));  // the weaker side to move
    if (in_check(passed(board)) || !has_move(board)) continue;
    const std::optional<Move> escape = escape_from_mate_in_two(board);
    lost += !escape;
    CAPTURE(write_fen(position_of(board)));
    CHECK((escape ? !mates_within(play(board, *escape), 2) : is_mated_within(board, 2)));
  }
  CHECK(lost > 10);
}

TEST_CASE("rare kinds of mate in one are seen") {
  const auto mate = [](const char* fen) {
    const auto move = mate_in_one(board_of(fen));
    return move ? san(board_of(fen), *move) : "none";
  };
  CHECK(mate("8/8/8/8/8/8/6R1/k3K2R w K -") == "O-O#");
  CHECK(mate("6nb/5Ppk/6pp/8/8/8/8/4K3 w - -") == "f8=N#");
  CHECK(mate("8/5K2/7p/R2pP2k/7p/7P/8/8 w - d6") == "exd6#");
  CHECK(mate("8/5K2/7p/R2pP2k/7p/7P/8/8 w - -") == "none");
}

TEST_CASE("the cost model sees a threat") {
  const auto cost = [](const char* fen) {
    return built_in_costs().cost(board_of(fen), loss_in(7));
  };
  CHECK(cost("k7/2K5/8/8/7p/8/8/1R6 b").disproof * 4 < cost("8/2K5/8/4k3/7p/8/8/1R6 b").disproof);
}

TEST_CASE("the hinted search gives minimax's answers") {
  Random random(3);
  Solver solver = small_solver();
  for (int round = 0; round < 60; ++round) {
    gamesolve::test::Minimax minimax;
    const int plies = 1 + round % 5;
    const Board board = random_board(random, plies > 3 ? 2 : 10);
    gamesolve::test::check_solve(solver, minimax, position_of(board).with_plies_left(plies),
                                 {.weak = round % 3 == 0, .all = round % 2 == 0});
  }
}

TEST_CASE("mates in three are those of a plain search") {
  Random random(4);
  Solver solver = small_solver();
  int mates = 0;
  for (int round = 0; round < 150; ++round) {
    const Board board = random_board(random, 9);
    if (!has_move(board)) continue;
    const bool expected = mates_within(board, 3);
    mates += expected;
    CAPTURE(write_fen(position_of(board)));
    CHECK((solver.solve(position_of(board).with_plies_left(5))->outcome == Outcome::win) ==
          expected);
  }
  CHECK(mates > 10);
}

TEST_CASE("material that cannot mate is a tie whatever the counter") {
  for (const char* fen :
       {"k7/8/8/8/8/8/8/K7 w", "k7/8/8/8/8/8/8/KN6 w", "k1b5/8/8/8/8/8/8/KB1B4 b"}) {
    const auto solution = small_solver().solve(position_of(fen), {.best_line = false});
    CHECK(solution->outcome == Outcome::tie);
    CHECK(!solution->tie_by_counter);
  }
  // A king's own piece can wall him in.
  for (const char* fen : {"kn6/8/1K2N3/8/8/8/8/8 w", "kb6/8/1K6/8/8/8/8/5B2 w"}) {
    CHECK(mate_in_one(board_of(fen)));
    CHECK(small_solver().solve(position_of(fen))->plies == 1);
  }
}

TEST_CASE("a long mate is found, and then the shortest") {
  const Position position = position_of("r6k/6pp/8/6N1/2Q5/8/8/6K1 w - -");
  CHECK(small_solver().solve(position)->plies == 7);
  CHECK(small_solver().solve(position.with_plies_left(6))->outcome == Outcome::tie);

  // Some limit falls between the first proof and the shortest.
  const Position ladder = position_of("8/8/8/3k4/8/8/RR6/K7 w - -");
  Solution stopped;
  for (std::uint64_t nodes = 256; !stopped.outcome; nodes *= 2) {
    stopped = *small_solver().solve(ladder, {.max_nodes = nodes});
  }
  CHECK(!stopped.exact);
  CHECK(stopped.outcome == Outcome::win);
  CHECK(stopped.plies_at_most >= 9);
}
