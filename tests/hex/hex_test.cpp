#include <set>

#include "support/minimax.hpp"
#include "support/reading.hpp"

namespace gamesolve::test {
namespace {

Position after(const char* moves, const char* size) {
  return read_position("hex", moves, {{"size", size}})->position;
}

/// A search of the written board, which shares nothing with the bitboards.
bool has_chain(const Setup& board, const std::string& stone) {
  const Size size{static_cast<int>(board.rows[0].size()), static_cast<int>(board.rows.size())};
  std::vector<Cell> open;
  open.reserve(11);
  for (int i = 0; i < 11; ++i)
    open.push_back(stone == "X" ? Cell{Row{0}, Column{i}} : Cell{Row{i}, Column{0}});
  for (std::set<Cell> seen; !open.empty();) {
    const auto [row, column] = open.back();
    open.pop_back();
    if (!size.contains({row, column}) || board.rows[row.index][column.index].text != stone ||
        !seen.insert({row, column}).second) {
      continue;
    }
    if (stone == "X" ? row.index == size.rows - 1 : column.index == size.columns - 1) return true;
    for (const auto& [down, across] : {std::pair{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {-1, 1}, {1, -1}})
      open.push_back({Row{row.index + down}, Column{column.index + across}});
  }
  return false;
}

TEST_CASE("a game ends exactly when a chain joins its owner's sides") {
  Random random(1);
  for (const char* size : {"1x1", "1x5", "5x1", "4x7", "8x8", "9x7", "9x8", "11x11"}) {
    for (int round = 0; round < 5; ++round) {
      Position position = after("start", size);
      while (!position.ending()) {
        const Player mover = position.turn();
        position = after_random_moves(position, 1, random);
        REQUIRE(has_chain(position.setup(), position.info().player_name(mover)) ==
                position.ending().has_value());
        if (random.below(10) == 0) check_reads_back(position);
      }
      CHECK(position.ending()->score == -1);
      check_reads_back(position);
    }
  }
}

TEST_CASE("the winning openings are the published ones") {
  const auto winners = [](const char* size) {
    std::string names;
    for (const Successor& next : after("start", size).successors()) {
      if (Solver({.threads = 1}).solve(next.position, {.weak = true})->outcome == Outcome::loss)
        names += next.move + ' ';
    }
    return names;
  };
  CHECK(winners("3x3") == "c1 a2 b2 c2 a3 ");
  CHECK(winners("4x4") == "d1 c2 b3 a4 ");
}

TEST_CASE("a1 is the top left cell, and B and W are X and O") {
  CHECK((read_position("hex", "B../..W/... X")->position == after("a1 c2", "3x3")));
  CHECK((read_position("hex", "\u26ab../..\u26aa/...")->position == after("a1 c2", "3x3")));
  CHECK(read_position("hex", "start")->position.legal_moves().back() == "k11");
}

TEST_CASE("what cannot be is refused") {
  check_refused(read_position("hex", "XX./.../..."), "X has 2 stones and O has 0");
  check_refused(read_position("hex", "X../.../... X"), "it is O's turn");
  check_refused(read_position("hex", "XO./XO./X.O"), "X had joined its sides before");
  check_refused(read_position("hex", "XOX.O/XOX../XOX.O"), "X had joined its sides before");
  check_refused(read_position("hex", "start", {{"size", "12x11"}}), "to 11x11");
  check_refused(read_position("hex", "a1 A1"), "a1 is already taken");
  check_refused(read_position("hex", "l1"), "from a1 to k11");
}

}  // namespace
}  // namespace gamesolve::test
