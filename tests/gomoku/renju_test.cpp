#include "gamesolve/games/mnk/gomoku/renju.hpp"

#include <doctest/doctest.h>

#include "gamesolve/games/mnk/gomoku/board.hpp"
#include "gomoku/positions.hpp"

namespace gamesolve::gomoku {
namespace {

/// At the `*` of a drawing, which is set into the middle of a 15x15 board.
Foul foul_in(const std::vector<std::string>& rows) {
  Mailbox board({15, 15});
  Point asked = 0;
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int column = 0; column < std::ssize(rows[row]); ++column) {
      const Point point = point_at({Row{row + 4}, Column{column + 3}});
      const char cell = rows[row][column];
      if (cell == '*') asked = point;
      if (cell == 'X' || cell == 'O') board[point] = cell == 'X' ? Stone::black : Stone::white;
    }
  }
  return foul_at(board, asked);
}

TEST_CASE("overlines and double fours are forbidden, on one line too") {
  CHECK(foul_in({"XXX*XX"}) == Foul::overline);
  CHECK(foul_in({"XXX*", "...X", "...X", "...X"}) == Foul::double_four);
  for (const char* row : {"X.X*X.X", "XX.*X.XX", "XXX.*.XXX"})
    CHECK(foul_in({row}) == Foul::double_four);
  CHECK(foul_in({"XX*X"}) == Foul::none);
  // Its only fifth stone would make six, so the row is no four.
  CHECK(foul_in({"OXXX*.X", "....X", "....X", "....X"}) == Foul::none);
}

TEST_CASE("a five is allowed whatever else it makes") {
  CHECK(foul_in({"XXX*XX", "...X", "...X", "...X", "...X"}) == Foul::none);
  CHECK(foul_in({"XXXX*XX", "....X", "....X", "....X"}) == Foul::overline);
}

TEST_CASE("a double three is forbidden only if both can become straight fours") {
  CHECK(foul_in({"XX*", "..X", "..X"}) == Foul::double_three);
  CHECK(foul_in({"X.X*", "", "...X", "...X"}) == Foul::double_three);
  CHECK(foul_in({"XX*", "..X", "..X", "..X"}) == Foul::none);
  CHECK(foul_in({"OXX*", "...X", "...X"}) == Foul::none);
  CHECK(foul_in({"O.XX*.O", "....X", "....X"}) == Foul::none);
  CHECK(foul_in({"X..XX*..X", ".....X", ".....X"}) == Foul::none);
}

TEST_CASE("a three is false if the point that would make it a straight four is forbidden") {
  // The gap in the row would make a second four, down its column.
  CHECK(foul_in({"X.X*", ".X", ".X.X", ".X.X"}) == Foul::none);
  // A white stone there leaves that column dead.
  CHECK(foul_in({".O", "X.X*", ".X", ".X.X", ".X.X", ".O"}) == Foul::double_three);
  // The gap would make five instead.
  CHECK(foul_in({"X.X*", ".X", ".X.X", ".X.X", ".X"}) == Foul::none);
}

TEST_CASE(
    "the search's quick test passes every forbidden point, which rests on its grounds alone") {
  Random random(1);
  int fouls = 0;
  for (int round = 0; round < 300; ++round) {
    const Size size{12, 11};
    Board board(size, Rule::renju, Stone::black);
    Mailbox stones(size);
    board.all().for_each([&](Point point) {
      const int lot = random.below(12);
      if (lot > 3) return;
      board.play(lot == 0 ? defender : attacker, point);
      stones[point] = lot == 0 ? Stone::white : Stone::black;
    });
    board.empty_points().for_each([&](Point point) {
      std::vector<Point> grounds;
      const Foul foul = foul_at(stones, point, &grounds);
      REQUIRE(board.is_forbidden(attacker, point) == (foul != Foul::none));
      fouls += int{foul != Foul::none};
      Mailbox fuller = stones;
      board.empty_points().for_each([&](Point other) {
        if (other != point && random.below(3) == 0 && std::ranges::count(grounds, other) == 0)
          fuller[other] = foul == Foul::none ? Stone::white : Stone::black;
      });
      REQUIRE(foul_at(fuller, point) == foul);
    });
  }
  CHECK(fouls > 500);
}

TEST_CASE("a forbidden point is no legal move, for X alone") {
  const std::string moves = "f8 a1 g8 a3 h7 a5 h6";
  const Position position = test::gomoku_after(moves + " a7", "renju");
  CHECK(position.legal_moves().size() == 225 - 8 - 1);
  CHECK(position.after("h8").error().message ==
        "h8 is forbidden to X in renju: it makes a double three");
  CHECK(test::gomoku_after("o15 " + moves, "renju").after("o13")->after("h8"));
  CHECK(test::gomoku_after(moves + " a7", "standard").after("h8"));
}

TEST_CASE("an overline wins for whom the rule says") {
  const std::string six = "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8";
  CHECK(test::gomoku_after(six).ending()->winner == Player::first);
  CHECK_FALSE(test::gomoku_after(six, "standard").ending());
  CHECK_FALSE(test::gomoku_after("o15 " + six, "standard").ending());
  CHECK(test::gomoku_after("o15 " + six, "renju").ending()->winner == Player::second);
}

TEST_CASE("in renju X loses with only forbidden points left") {
  const Position stuck = test::gomoku_after("a1 g1 b1 h1 c1 i1 e1 j1 f1", "renju", "12x1");
  CHECK_FALSE(stuck.after("l1")->ending());
  const auto full = read_position("gomoku", "XXX.XXOOOOXOO X", {{"rule", {"renju"}}});
  CHECK(full->position.ending()->winner == Player::second);
}

}  // namespace
}  // namespace gamesolve::gomoku
