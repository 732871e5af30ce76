#include "gamesolve/formats/minefield/solo_game.hpp"

#include <doctest/doctest.h>

#include "gamesolve/core/random.hpp"
#include "gamesolve/minefield/crossing.hpp"
#include "gamesolve/minefield/deal.hpp"

namespace gamesolve::minefield {
namespace {

using enum Direction;

/// Starts at A1.
Field field_of(const std::vector<std::string>& rows, int lives, std::optional<Cell> goal = {}) {
  const Size size{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
  const auto mined = [&](Cell cell) { return rows[cell.row.index][cell.column.index] == '*'; };
  return {Grid<bool>::generate(size, mined), {Row{size.rows - 1}, Column{0}}, goal, lives};
}

Walk walked(const Field& field, const std::vector<Direction>& steps) {
  Walk walk(field);
  for (const Direction step : steps) walk = std::move(walk).after(step);
  return walk;
}

Field random_empty_field(Random& random, int longest_side) {
  const Size size{1 + random.below(longest_side), 1 + random.below(longest_side)};
  Field field{Grid<bool>(size), size.cell_at(random.below(size.cells())), {}, 1 + random.below(3)};
  if (random.below(2) == 0) field.goal = size.cell_at(random.below(size.cells()));
  return field;
}

/// Tries every game by the rules alone, going back over spent mines included.
std::optional<int> fewest_moves(const Field& field) {
  std::vector<Walk> walks = {Walk(field)};
  std::set<std::pair<Cell, std::vector<bool>>> seen;
  for (std::size_t next = 0; next < walks.size(); ++next) {
    if (walks[next].status() == Status::won) return walks[next].moves();
    for (const Direction direction : directions) {
      const Walk walk = walks[next].after(direction);
      std::vector<bool> spent(walk.size().cells());
      for (int i = 0; i < walk.size().cells(); ++i)
        spent[i] = walk.is_spent(walk.size().cell_at(i));
      if (seen.emplace(walk.at(), spent).second) walks.push_back(walk);
    }
  }
  return std::nullopt;
}

TEST_CASE("each move is recorded as moved, exploded or out of bounds") {
  const Walk walk = walked(field_of({"..", "*.", ".."}, 3), {left, up, down, up, right});
  CHECK(walk.history() == std::vector<Stride>{{left, Event::out_of_bounds},
                                              {up, Event::exploded},
                                              {down, Event::moved},
                                              {up, Event::moved},
                                              {right, Event::moved}});
  CHECK(describe(walk) == "At B2 with 2 lives after 4 moves");
  CHECK(walk.after(up).status() == Status::won);
  CHECK(walk.status() == Status::active);
}

TEST_CASE("losing the last life loses, even on the goal") {
  const Walk walk = walked(field_of({"*.", ".."}, 1), {up});
  CHECK(describe(walk) == "Lost at A2 with 0 lives after 1 move");
  CHECK(walk.after(right).history().size() == 1);
  CHECK(walked(field_of({"*.", ".."}, 2), {up}).status() == Status::won);
}

TEST_CASE("with a goal, the rest of the top row does not win") {
  const Field field = field_of({"..", ".."}, 1, Cell{Row{0}, Column{1}});
  CHECK(walked(field, {up}).status() == Status::active);
  CHECK(walked(field, {up, right}).status() == Status::won);
}

TEST_CASE("squares are named as on a chessboard") {
  const Size size{60, 12};
  CHECK(square_name({Row{10}, Column{2}}, size) == "C2");
  for (int i = 0; i < size.cells(); ++i) {
    REQUIRE(parse_square(square_name(size.cell_at(i), size), size) == size.cell_at(i));
  }
  for (const char* bad : {"", "A", "1", "A-1", "A+1", "1A", "AAAAAAAAA1", "A99999999999"}) {
    CHECK(!parse_square(bad, size));
  }
}

TEST_CASE("the shortest crossing equals brute force") {
  Random random(1);
  int losses = 0;
  for (int round = 0; round < 1500; ++round) {
    Field field = random_empty_field(random, 6);
    field.mines =
        Grid<bool>::generate(field.mines.size(), [&](Cell) { return random.below(2) == 0; });
    const Crossing crossing = shortest_crossing(field);
    const std::optional<int> expected = fewest_moves(field);
    REQUIRE(crossing.possible == expected.has_value());
    if (expected) {
      const Walk walk = walked(field, crossing.route.steps);
      REQUIRE(walk.status() == Status::won);
      REQUIRE(std::ssize(crossing.route.steps) == *expected);
      REQUIRE(field.lives - walk.lives() == crossing.route.mines);
    } else {
      ++losses;
      field.lives = crossing.lives_needed;
      REQUIRE(walked(field, crossing.route.steps).status() == Status::won);
      --field.lives;
      REQUIRE(!fewest_moves(field));
    }
  }
  CHECK(losses > 100);
}

TEST_CASE("a search that gives up still has a crossing") {
  const Field field = deal({Grid<bool>({200, 200}), {Row{199}, Column{0}}, {}, 25}, 16000, 1);
  const Crossing rough = shortest_crossing(field, Limits(Seconds(0)));
  CHECK(!rough.exact);
  CHECK(walked(field, rough.route.steps).status() == Status::won);
  CHECK(shortest_crossing(field).route.steps.size() < rough.route.steps.size());
}

TEST_CASE("every dealt board has its mines and can be won") {
  Random random(2);
  for (int round = 0; round < 2000; ++round) {
    const Field empty = random_empty_field(random, 9);
    const int most = most_mines(empty);
    const int count = round % 3 == 0 ? most : random.below(most + 1);
    Field field = deal(empty, count, random.next());
    REQUIRE(field.mine_count() == count);
    REQUIRE(!field.mines.at(field.start));
    REQUIRE(walked(field, shortest_crossing(field).route.steps).status() == Status::won);
    if (count < most) continue;
    for (int i = 0; i < field.mines.size().cells(); ++i) {
      const Cell cell = field.mines.size().cell_at(i);
      if (cell == field.start || field.mines.at(cell)) continue;
      field.mines.set(cell, true);
      REQUIRE(!shortest_crossing(field).possible);
      break;
    }
  }
}

TEST_CASE("a seed gives the same board everywhere") {
  const auto line = [](const char* seed) {
    return (*solo_game().open({.options = {{"size", {"5x4"}}, {"seed", {seed}}}}))->line();
  };
  CHECK(line("7") == ".**.*/...../...../.*.*. at=A1 lives=3");
  CHECK(line("8") != line("7"));
}

TEST_CASE("a saved game resumes with its history") {
  const Walk walk = walked(field_of({"...", "**.", "..."}, 3, Cell{}), {down, right, up, right});
  const Result<Walk> again = resume(setup_of(walk));
  REQUIRE(again);
  CHECK(again->field() == walk.field());
  CHECK(again->history() == walk.history());
}

}  // namespace
}  // namespace gamesolve::minefield
