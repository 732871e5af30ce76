#include "support/minimax.hpp"
#include "support/reading.hpp"

namespace gamesolve::test {
namespace {

Position after(const char* moves, const char* size) {
  return read_position("dots", moves, {{"size", size}})->position;
}

Result<Record> drawn(const std::string& text) {
  return read_game("game: dots\n" + text);
}

TEST_CASE("the first player's margins are the published ones") {
  for (const auto& [size, margin] : {std::pair{"1x1", -1},
                                     {"2x2", 2},
                                     {"2x3", -2},
                                     {"3x2", -2},
                                     {"2x4", 2},
                                     {"2x5", -2},
                                     {"3x3", -3}}) {
    CAPTURE(size);
    Solver solver({.threads = 1});
    CHECK(solver.solve(after("start", size))->score == margin);
  }
}

TEST_CASE("closing one box or two keeps the turn") {
  CHECK(after("b3 a2 b1", "2x1").turn() == Player::second);
  CHECK(after("b3 a2 b1 c2", "2x1").turn() == Player::second);
  CHECK(after("b3 a2 b1 c2 d3", "2x1").turn() == Player::first);
  const std::optional<Ending> both = after("b3 a2 b1 d3 d1 e2 c2", "2x1").ending();
  REQUIRE(both.has_value());
  CHECK((both->winner == Player::first));
  CHECK(both->score == 2);
}

TEST_CASE("a board has up to 64 edges") {
  CHECK(read_position("dots", "start")->position.legal_moves().size() == 24);
  CHECK(after("start", "5x5").legal_moves().size() == 60);
  CHECK(after("start", "12x2").legal_moves().size() == 62);
  for (const char* size : {"6x5", "0x3", "13x1", "2000000000x2000000000"})
    check_refused(read_position("dots", "start", {{"size", size}}), "at most 64 edges");
}

TEST_CASE("every position reads back from its file and from its picture") {
  for (const Position& position : all_positions(after("start", "2x1"))) check_reads_back(position);
  Random random(1);
  for (const char* size : {"3x3", "5x5", "1x12", "12x2"}) {
    for (int plies = 0; plies < 64; plies += 3)
      check_reads_back(after_random_moves(after("start", size), plies, random));
  }
}

TEST_CASE("a board may be drawn as on paper") {
  const Position meant = after("b5 a4 c4 b3 d1", "2x2");
  for (const char* board :
       {"+---+   +\n| O |\n+---+   +\n\n+   +---+\n", "+-+ +\n|B|\n+-+ +\n\n+ +-+",
        "5 +--+  +\n4 |O |\n3 +--+  +\n2\n1 +  +--+\n",
        "size: 2x2\n1 +.+-+\n2 .....\n3 +-+.+\n4 |O|..\n5 +-+.+\n"}) {
    CAPTURE(board);
    REQUIRE(refusal_of(drawn(board)) == "read");
    CHECK((drawn(board)->position == meant));
  }
}

TEST_CASE("what cannot be is refused at its place") {
  check_refused(drawn("+-+\n|.|\n+-+"), "3:2 b2 has four edges");
  check_refused(drawn("+-+\n|X.\n+-+"), "3:2 b2 has an owner");
  check_refused(drawn("+|+\n...\n+.+"), "2:2 b3 is an edge: write - or .");
  check_refused(drawn("+.+\n...\n+.."), "4:3 c1 is a dot");
  check_refused(drawn("+.+\n.-.\n+.+"), "3:2 b2 is a box");
  check_refused(drawn("+.+.+\n+.+.+\n.....\n+.+.+"), "must be odd");
  check_refused(drawn("+-+\n|X|\n+-+"), "O drew the last edge");
  check_refused(drawn("turn: X\n+-+\n...\n+.+"), "2:7 X moves first, so after 1 edge and 0 boxes");
  check_refused(drawn("+-+-+\n|X|X|\n+-+-+"), "give `turn`");
  check_refused(drawn("size: 3x3\n+.+\n...\n+.+"), "2:7 size is 3x3, but the board has 1x1");
  check_refused(drawn("moves: b7 b7"), "2:11 b7 is already drawn");
  check_refused(drawn("moves: a1"), "a1 is a dot");
  check_refused(drawn("moves: h2"), "from a1 to g7");
}

}  // namespace
}  // namespace gamesolve::test
