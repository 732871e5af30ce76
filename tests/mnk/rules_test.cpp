#include <doctest/doctest.h>

#include "mnk/boards.hpp"
#include "support/minimax.hpp"

using namespace gamesolve;
using namespace gamesolve::test;

namespace {

void check_refusal(const Result<Record>& record, const std::string& words, Place place) {
  REQUIRE(!record);
  INFO(record.error().message);
  CHECK(record.error().message.find(words) != std::string::npos);
  CHECK(record.error().place == place);
}

}  // namespace

TEST_CASE("tic-tac-toe has 5,478 positions and 255,168 games") {
  const Position start = *mnk::tictactoe().start();
  CHECK(all_positions(start).size() == 5478);

  const std::function<int(const Position&)> games = [&](const Position& position) {
    int count = position.ending() ? 1 : 0;
    for (const Successor& next : position.successors()) count += games(next.position);
    return count;
  };
  CHECK(games(start) == 255168);
}

TEST_CASE("the rules alone solve every position of tic-tac-toe") {
  Solver solver({.threads = 1});
  Minimax minimax;
  const Position start = *mnk::tictactoe().start();
  CHECK(*who_will_win(start) == Outcome::tie);
  for (const Position& position : all_positions(start)) {
    check_solve(solver, minimax, position, {.all = true});
  }
}

TEST_CASE("just the boards that play can reach are accepted") {
  const Game game = mnk::tictactoe();
  int accepted = 0;
  for (int code = 0; code < 19683; ++code) {
    Setup setup;
    setup.draw({3, 3},
               [rest = code](Cell) mutable { return ".XO"[std::exchange(rest, rest / 3) % 3]; });
    accepted += game.open(setup) ? 1 : 0;
  }
  CHECK(accepted == 5478);
}

TEST_CASE("an impossible board is refused with its place and cause") {
  const Game game = mnk::tictactoe();
  check_refusal(game.open(board({"XX.", "...", "..."})), "X has 2 stones and O has 0", {1, 1});
  check_refusal(game.open(board({"...", "XXX", "OOO"})), "both sides", {2, 1});
  check_refusal(game.open(board({"OO.", "XXX", "O.."})), "a move was made after", {2, 1});
  check_refusal(game.open(board({"....", "....", "...."})), "must be 3x3", {1, 1});
  check_refusal(game.open(board({"...", "..", "..."})), "this row has 2 cells", {2, 2});
  Setup wrong_turn = board({"X..", "...", "..."});
  wrong_turn.turn = Token{"x", {7, 7}};
  check_refusal(game.open(wrong_turn), "O's turn", {7, 7});
  check_refusal(mnk::game().open(board({"XXX.O", "OO.OO", ".XXX."})), "no one move", {1, 1});
}

TEST_CASE("cells are named from the bottom left") {
  const Position start = mnk_start("4x3", 3);
  CHECK(start.after("A1")->setup().rows[2][0].text == "X");
  CHECK(start.after("d3")->setup().rows[0][3].text == "X");
  for (const char* name : {"", "a", "e1", "a4", "a0", "a-1", "11", "a1x", "a-2147483648"}) {
    CHECK(start.after(name).error().message.ends_with("they run from a1 to d3"));
  }
  CHECK(start.after("b2")->after("b2").error().message == "b2 is already taken");
}

TEST_CASE("k or more in a row win, and no line wraps round the edge") {
  const auto over = [](const std::vector<std::string>& rows, int k) {
    return mnk_position(rows, k).ending().has_value();
  };
  CHECK(over({"XXXXX", "OO.OO"}, 3));
  CHECK(!over({"O..XX", "X...O"}, 3));
  CHECK(over({"O.X", "OX.", "X.."}, 3));
  CHECK(over({"X"}, 1));
}

TEST_CASE("options have defaults and limits") {
  CHECK(mnk::gomoku().start()->variant() == "gomoku k=5 size=15x15");
  CHECK(mnk::game().start()->variant() == "mnk k=3 size=3x3");
  CHECK(mnk_start("19x19", 5).legal_moves().size() == 361);
  CHECK(!mnk::game().start({{"size", {"21x20"}}}));
  CHECK(!mnk::game().start({{"k", {"0"}}}));
}
