#include "gamesolve/games/mnk/gomoku/board.hpp"

#include <doctest/doctest.h>

#include "gamesolve/games/mnk/gomoku/zone_rules.hpp"

namespace gamesolve::gomoku {
namespace {

struct Twins {
  Board board;
  Mailbox stones;
};

Twins random_board(Rule rule, Random& random) {
  const Size size{1 + random.below(20), 1 + random.below(20)};
  Twins made{Board(size, rule, Stone::black), Mailbox(size)};
  const int sparseness = 3 + random.below(20);
  made.board.all().for_each([&](Point point) {
    const int lot = random.below(sparseness);
    if (lot > 1 || made.board.fives_after(Side(lot), point).count > 0) return;
    made.board.play(Side(lot), point);
    made.stones[point] = made.board.colour(Side(lot));
  });
  return made;
}

TEST_CASE("the vector code finds the windows that the checker's plain loops do") {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const auto [board, stones] = random_board(Rule::standard, random);
    const Zone zone = board.danger();
    const auto plain =
        make_zone_rules(board.size(), Rule::standard, stones)->danger(Player::second);
    REQUIRE(zone.is_monotone == plain.is_monotone);
    for (int level = 0; level < 3; ++level) {
      detail::ZoneRules::Points points;
      zone.levels[level].for_each(
          [&, size = board.size()](Point point) { points.set(size.index_of(cell_at(point))); });
      REQUIRE(points == plain.levels[level]);
    }
  }
}

TEST_CASE("the patterns tell the fives that a stone would add") {
  Random random(2);
  int fours = 0;
  for (int round = 0; round < 300; ++round) {
    const auto rule = static_cast<Rule>(round % 3);
    Twins twins = random_board(rule, random);
    twins.board.empty_points().for_each([&](Point point) {
      const auto side = Side(random.below(2));
      const Fives found = twins.board.fives_after(side, point);
      twins.board.play(side, point);
      REQUIRE(found.count == twins.board.fives(side).count);
      twins.board.undo();
      fours += found.count;
    });
  }
  CHECK(fours > 200);
}

TEST_CASE("surroundings reach two points every way") {
  for (const Point centre : {0, 7 * stride + 7, 8 * stride + 1, 19 * stride + 19}) {
    Bitboard one;
    one.add(centre);
    for (Point point = 0; point < most_rows * stride; ++point) {
      const bool is_near = std::abs(point / stride - centre / stride) <= 2 &&
                           std::abs(point % stride - centre % stride) <= 2;
      REQUIRE(surroundings(one).has(point) == is_near);
    }
  }
}

}  // namespace
}  // namespace gamesolve::gomoku
