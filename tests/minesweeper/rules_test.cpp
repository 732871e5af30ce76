#include <doctest/doctest.h>

#include "gamesolve/minesweeper/analysis.hpp"
#include "gamesolve/minesweeper/simulation.hpp"
#include "minesweeper/boards.hpp"

using namespace gamesolve;
using namespace gamesolve::minesweeper;
using namespace gamesolve::minesweeper::testing;

namespace {

Result<State> play(const State& start, std::initializer_list<std::string_view> moves) {
  Result<State> state = start;
  for (const std::string_view name : moves) {
    if (state) state = state->after(*parse_move(name, start.size()));
  }
  return state;
}

std::string after(std::string_view rows, std::initializer_list<std::string_view> moves) {
  const Result<State> state = play(state_of(rows), moves);
  return state ? rows_of(state->view()) : state.error().message;
}

std::string mine_names(const Grid<bool>& mines) {
  std::string names;
  for (int i = 0; i < mines.size().cells(); ++i) {
    if (mines.at(mines.size().cell_at(i))) names += name_of(mines.size().cell_at(i)) + ' ';
  }
  return names;
}

bool logic_clears(const Deal& deal, Cell first) {
  State state = *State::start(deal)->after({Move::Kind::uncover, first});
  while (state.status() == Status::active) {
    const std::vector<Cell> safe = analyse(state.view(), {.search_layouts = 0})->safe;
    if (safe.empty()) return false;
    for (const Cell cell : safe) {
      if (state.face(cell) == Face::covered)
        state = *std::move(state).after({Move::Kind::uncover, cell});
    }
  }
  return state.status() == Status::won;
}

}  // namespace

TEST_CASE("cells are named as in a spreadsheet") {
  const Size expert = levels[2].size;
  CHECK(name_of(Cell{}) == "a1");
  CHECK(name_of(expert.cell_at(expert.cells() - 1)) == "ad16");
  CHECK(*parse_cell("AD16", expert) == expert.cell_at(expert.cells() - 1));
  for (const char* bad :
       {"", "a", "3", "a0", "ae1", "a17", "a-1", "a+1", "zzzzzzzzz1", "a99999999999"}) {
    CHECK_FALSE(parse_cell(bad, expert));
  }
}

TEST_CASE("a zero floods, but not through a flag") {
  CHECK(after("???? ???? ???*", {"a1"}) == "0000 0011 001?");
  CHECK(after("????*", {"!b1", "a1"}) == "0!???");
  CHECK(after("????*", {"!b1", "b1"}) == "b1 has a flag on it");
  CHECK(after("????*", {"!b1", "!b1", "a1"}) == "0001?");
}

TEST_CASE("there are never more flags than mines") {
  CHECK(after("??*", {"!a1", "!b1"}) == "there are as many flags as mines already");
  CHECK(after("?1*", {"!b1"}) == "b1 is uncovered, so it takes no flag");
  CHECK(play(state_of("?**"), {"!a1"})->mines_left() == 1);
}

TEST_CASE("a satisfied number uncovers its neighbours") {
  CHECK(after("*?? ?1? ???", {"b2"}) == "b2 shows 1, but touches 0 flags");
  CHECK(after("*?? ?1? ???", {"!a1", "b2"}) == "!10 110 000");
  const State lost = *play(state_of("*?? ?1? ???"), {"!b1", "b2"});
  CHECK(lost.status() == Status::lost);
  CHECK(lost.exploded() == Cell{});
}

TEST_CASE("a game ends by itself, and a move leaves the old state alone") {
  const State start = state_of("?*?");
  CHECK(play(start, {"a1"})->status() == Status::active);
  CHECK(play(start, {"a1", "c1"})->status() == Status::won);
  CHECK(play(start, {"b1"})->status() == Status::lost);
  CHECK(play(start, {"b1", "a1"}).error().message == "the game is over");
  CHECK(rows_of(start.view()) == "???");
}

TEST_CASE("a million cells open at once") {
  const Deal deal{.size = largest_size, .mines = 1, .first_click = FirstClick::zero, .seed = 1};
  CHECK(play(*State::start(deal), {"a1"})->status() == Status::won);
}

TEST_CASE("the first click is kept, however full the board") {
  for (int i = 0; i < 25; ++i) {
    const Cell cell = Size{5, 5}.cell_at(i);
    const auto seed = static_cast<std::uint64_t>(i);
    const Move click{Move::Kind::uncover, cell};
    CHECK(State::start(Deal{.size = {5, 5}, .mines = 24, .seed = seed})->after(click)->status() ==
          Status::won);
    const Deal zero{.size = {5, 5}, .mines = 16, .first_click = FirstClick::zero, .seed = seed};
    CHECK(State::start(zero)->after(click)->face(cell) == Face::zero);
  }
}

TEST_CASE("mines that cannot fit are an error") {
  Deal deal{.size = {5, 5}, .mines = 17, .first_click = FirstClick::zero};
  CHECK(play(*State::start(deal), {"c3"}).error().message ==
        "a 5x5 board with a zero at c3 holds 16 mines, not 17");
  CHECK(play(*State::start(deal), {"a1"}));
  deal.mines = 22;
  CHECK_FALSE(State::start(deal));
  CHECK_FALSE(State::start(Deal{.size = {5, 5}, .mines = 25}));
  CHECK_FALSE(State::start(Deal{.size = {0, 5}, .mines = 0}));
  CHECK_FALSE(State::start(Deal{.size = {1001, 5}}));
}

TEST_CASE("a seed gives the same board for ever") {
  CHECK(mine_names(*lay_mines(Deal{.seed = 1}, Cell{})) == "a2 d2 g2 h2 a3 g3 a4 g4 d7 i7 ");
  const Deal no_guess{.size = {6, 6}, .mines = 9, .no_guess = true, .seed = 1};
  CHECK(mine_names(*lay_mines(no_guess, Cell{})) == "d1 e1 c2 e2 d3 d4 e4 c5 f6 ");
}

TEST_CASE("logic alone clears a no-guess board") {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    for (const Level& level :
         {levels[0], levels[2], Level{"dense", {12, 12}, 45}, Level{"large", {40, 30}, 240}}) {
      CAPTURE(std::string(level.name));
      CHECK(logic_clears({.size = level.size, .mines = level.mines, .no_guess = true, .seed = seed},
                         {Row{3}, Column{3}}));
    }
  }
  // Two rows with a zero at one end always leave an odd mine in a column to chance.
  CHECK_FALSE(lay_mines(Deal{.size = {4, 2}, .mines = 3, .no_guess = true}, Cell{}));
}

TEST_CASE("a simulation does not depend on the threads, and wins as often as it should") {
  const Deal deal{.seed = 5};
  const Simulation one = *simulate(deal, {.games = 1000, .threads = 1});
  const Simulation three = *simulate(deal, {.games = 1000, .threads = 3});
  CHECK(one.games == 1000);
  CHECK(one.won == three.won);
  CHECK(one.guesses == three.guesses);
  CHECK(one.won > 880);
  // A solver that could see the mines would do better than one in three.
  const Simulation blind = *simulate({.size = {2, 2}, .mines = 1}, {.games = 3000});
  CHECK(blind.confidence().lower < 1.0 / 3);
  CHECK(blind.confidence().upper > 1.0 / 3);
  CHECK(simulate({.no_guess = true}, {.games = 50})->won == 50);
}

TEST_CASE("the confidence interval is Wilson's") {
  const Simulation::Interval interval = Simulation{.games = 100, .won = 40}.confidence();
  CHECK(interval.lower == doctest::Approx(0.30940).epsilon(1e-4));
  CHECK(interval.upper == doctest::Approx(0.49800).epsilon(1e-4));
}
