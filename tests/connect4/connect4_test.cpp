#include "gamesolve/games/connect4/connect4.hpp"

#include <doctest/doctest.h>

#include <map>
#include <sstream>

#include "support/minimax.hpp"
#include "support/shared_data.hpp"

using namespace gamesolve;
using namespace gamesolve::test;

namespace {

Position start(const std::string& size) {
  return *connect4::game().start({{"size", {size}}});
}

Position after(std::string_view columns) {
  Position position = start("7x6");
  for (const char column : columns) position = *position.after(std::string(1, column));
  return position;
}

Result<Record> open_rows(const std::vector<std::string>& rows, const std::string& turn = "") {
  Setup setup;
  for (const std::string& row : rows) {
    auto& cells = setup.rows.emplace_back();
    for (const char cell : row) {
      const Place place{static_cast<int>(setup.rows.size()), static_cast<int>(cells.size()) + 1};
      cells.push_back({std::string(1, cell), place});
    }
  }
  if (!turn.empty()) setup.turn = Token{turn, {9, 7}};
  return connect4::game().open(setup);
}

void check_refused(const Result<Record>& record, const std::string& cause, Place place) {
  REQUIRE_FALSE(record);
  INFO(record.error().message);
  CHECK(record.error().message.find(cause) != std::string::npos);
  CHECK(record.error().place == place);
}

/// A random position with so many cells empty. Random play makes a four long before that on a large
/// board, so the lower part is filled in a pattern that holds none.
Position late_position(Size size, int empty, Random& random) {
  while (true) {
    std::vector<std::string> rows(size.rows, std::string(size.columns, '.'));
    std::vector<int> heights(size.columns, size.rows);
    for (int holes = 0; holes < empty + 6;) {
      int& height = heights[random.below(std::min(size.columns, 7))];
      if (height > 0) --height, ++holes;
    }
    const bool flipped = random.below(2) == 0;
    for (int column = 0; column < size.columns; ++column) {
      for (int row = 0; row < heights[column]; ++row) {
        rows[size.rows - 1 - row][column] = "XO"[(column / 2 + row + flipped) % 2];
      }
    }
    for (std::string& row : rows) {
      if (flipped) std::ranges::reverse(row);
    }
    const auto record = open_rows(rows);
    if (!record) continue;
    Position position = after_random_moves(record->position, 6, random);
    if (!position.ending()) return position;
  }
}

}  // namespace

TEST_CASE("positions by ply") {
  std::map<std::string, Position> level{{"", start("7x6")}};
  for (const std::size_t expected : {7, 49, 238, 1120, 4263, 16422, 54859, 184275}) {
    std::map<std::string, Position> next_level;
    for (const auto& [key, position] : level) {
      for (const Successor& next : position.successors()) {
        next_level.emplace(next.position.key(), next.position);
      }
    }
    level = std::move(next_level);
    CHECK(level.size() == expected);
  }
}

TEST_CASE("small boards have their known outcomes") {
  for (const char* size : {"4x4", "5x4", "5x5", "6x5"}) {
    CHECK(*who_will_win(start(size)) == Outcome::tie);
  }
  CHECK(*who_will_win(start("6x4")) == Outcome::loss);
}

TEST_CASE("every kind of board agrees with minimax late in the game") {
  Random random(1);
  for (const char* size :
       {"7x6", "6x7", "7x5", "8x6", "7x7", "8x7", "9x7", "16x7", "4x15", "25x4"}) {
    Solver solver({.threads = 1});
    Minimax minimax;
    for (int round = 0; round < 12; ++round) {
      const Position position = late_position(*parse_size({size}), 9 + round % 4, random);
      check_solve(solver, minimax, position, {.weak = round % 3 == 0, .all = true});
    }
  }
}

TEST_CASE("published scores" * NeedsSharedData()) {
  Solver solver({.memory = 64 << 20, .threads = 2, .use_stored = false});
  for (const auto& [set, count] :
       {std::pair{"L3_R1", 1000}, {"L2_R1", 1000}, {"L2_R2", 100}, {"L1_R1", 100}, {"L1_R2", 5}}) {
    const auto lines = shared_lines(std::string("connect4/Test_") + set);
    for (int i = 0; i < std::min<int>(count, lines.size()); ++i) {
      std::string moves;
      Score score = 0;
      std::istringstream(lines[i]) >> moves >> score;
      INFO(lines[i]);
      const auto solution = solver.solve(after(moves));
      CHECK(solution->score == score);
      CHECK(std::ssize(solution->best_line) ==
            solution->plies.value_or(42 - static_cast<int>(moves.size())));
    }
  }
}

TEST_CASE("the fastest win and the longest defence") {
  const auto win = Solver().solve(after("3344"));
  CHECK(win->score == 18);
  CHECK(win->plies == 3);
  const auto loss = Solver().solve(after("33445"));
  CHECK(loss->score == -18);
  CHECK(loss->plies == 2);
  CHECK((loss->best_move == "2" || loss->best_move == "6"));
}

TEST_CASE("under a limit, hard moves do not starve an easy one") {
  const auto solution = Solver({.threads = 1, .use_stored = false})
                            .solve(after("3344"), {.all = true, .max_nodes = 100000});
  CHECK_FALSE(solution->exact);
  CHECK_FALSE(solution->moves[0].exact);
  CHECK(solution->moves[1].plies == 3);
  CHECK(solution->moves[4].plies == 3);
}

TEST_CASE("impossible boards are refused with their place") {
  check_refused(open_rows({"....", "..O.", "....", "..X."}), "O has no stone under it", {2, 3});
  check_refused(open_rows({"....", "....", "....", ".XX."}), "X has 2 stones and O has 0", {4, 2});
  check_refused(open_rows({"....", "....", "....", "...O"}), "X moves first", {4, 4});
  check_refused(open_rows({"....", "....", "....", "X..."}, "x"), "it is O's turn", {9, 7});
  check_refused(open_rows({"XO..", "XO..", "XO..", "XO.."}), "both X and O", {1, 1});
  check_refused(open_rows({"X...", "XO..", "XO..", "XOO."}), "O has moved since", {1, 1});
  check_refused(open_rows({".....", "X....", "OOOO.", "XXXX."}), "both X and O", {3, 1});
  check_refused(open_rows({"O....", "X....", "XO...", "XO...", "XOX.."}), "before the last",
                {2, 1});
  check_refused(open_rows({"....", "...", "....", "...."}), "this row has 3 cells", {2, 3});
  CHECK_FALSE(connect4::game().start({{"size", {"12x10"}}}));
  CHECK(after("111111").after("1").error().message == "column 1 is full");
  CHECK_FALSE(after("1212121").after("3"));
  CHECK_FALSE(after("").after("8"));
}

TEST_CASE("an order of moves is found exactly when there is one") {
  Random random(2);
  for (const char* size : {"7x6", "4x4", "10x9"}) {
    for (int round = 0; round < 40; ++round) {
      const Position position = after_random_moves(start(size), random.below(70), random);
      const auto moves = position.moves_reaching();
      REQUIRE(moves);
      Position replayed = start(size);
      for (const std::string& move : *moves) replayed = *replayed.after(move);
      CHECK(replayed == position);
    }
  }
  CHECK_FALSE(open_rows({"....", "....", "X...", "O..."})->position.moves_reaching());
}
