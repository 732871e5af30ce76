#include "gamesolve/games/kalah/kalah.hpp"

#include <doctest/doctest.h>

#include <sstream>

#include "gamesolve/games/kalah/layout.hpp"
#include "support/minimax.hpp"
#include "support/shared_data.hpp"

using namespace gamesolve;
using namespace gamesolve::test;

namespace {

Result<Record> open(const std::string& line, const std::string& capture = "standard") {
  Setup setup{.options = {{"capture", {capture}}}, .rows = {{}}};
  std::istringstream words(line);
  for (std::string word; words >> word;) {
    if (word == "/") {
      setup.rows.emplace_back();
    } else if (word.ends_with("th")) {
      setup.turn = Token{word};
    } else {
      setup.rows.back().push_back({word});
    }
  }
  return kalah::game().open(setup);
}

std::string after(const std::string& line, const char* move, const char* capture = "standard") {
  const Setup setup = open(line, capture)->position.after(move)->setup();
  std::string text;
  for (const auto& row : setup.rows) {
    if (!text.empty()) text += "/ ";
    for (const Token& cell : row) text += cell.text + ' ';
  }
  return text + setup.turn->text;
}

Position start(int pits, int stones, const std::string& capture) {
  return *kalah::game().start({{"pits", {std::to_string(pits)}},
                               {"stones", {std::to_string(stones)}},
                               {"capture", {capture}}});
}

}  // namespace

TEST_CASE("sowing") {
  CHECK(after("4 4 4 0 / 4 4 4 0 south", "2") == "4 0 5 1 / 5 5 4 0 north");
  CHECK(after("4 4 4 0 / 4 4 4 0 north", "2") == "5 5 4 0 / 4 0 5 1 south");
  // Ending in the store moves again.
  CHECK(after("3 1 1 0 / 1 1 1 0 south", "1") == "0 2 2 1 / 1 1 1 0 south");
  // The other store is skipped, and the emptied pit is not.
  CHECK(after("1 1 5 0 / 1 1 1 0 south", "3") == "2 1 0 1 / 2 2 2 0 north");
  CHECK(after("15 1 1 0 / 1 1 1 0 south", "1") == "2 4 3 2 / 3 3 3 0 north");
  CHECK(after("701 1 1 9 / 1 1 1 0 south", "1") == "100 102 101 109 / 101 101 101 0 north");
}

TEST_CASE("captures") {
  CHECK(after("1 0 1 0 / 1 5 1 0 south", "1") == "0 0 1 6 / 1 0 1 0 north");
  CHECK(after("1 0 1 0 / 1 0 1 0 south", "1") == "0 1 1 0 / 1 0 1 0 north");
  CHECK(after("1 0 1 0 / 1 0 1 0 south", "1", "empty") == "0 0 1 1 / 1 0 1 0 north");
  // A whole lap ends in the pit that it emptied.
  CHECK(after("7 1 1 0 / 1 1 1 0 south", "1") == "0 2 2 4 / 2 2 0 0 north");
}

TEST_CASE("the game ends when either row is empty, and the rest go to their owner") {
  CHECK(after("0 0 1 2 / 1 2 3 0 south", "3") == "0 0 0 3 / 0 0 0 6 south");
  CHECK(after("1 0 4 0 / 0 2 0 1 south", "1") == "0 0 0 7 / 0 0 0 1 north");
  const auto ending = open("1 2 3 0 / 0 0 0 4 south")->position.ending();
  CHECK(ending->score == 2);
  CHECK(ending->winner == Player::first);
}

TEST_CASE("a bad board, option or move is refused with its cause") {
  const auto refuses = [](const auto& result, const char* words) {
    return !result && result.error().message.find(words) != std::string::npos;
  };
  CHECK(refuses(open("1 2 0 south"), "two rows"));
  CHECK(refuses(open("1 2 0 / 1 0 south"), "as many pits"));
  CHECK(refuses(open("1 / 1 south"), "from 1 to 8 pits"));
  Setup misstated = open("1 2 0 / 1 1 0 south")->setup();
  misstated.options["pits"] = "3";
  CHECK(refuses(kalah::game().open(misstated), "pits is 3, but the board has 2"));
  CHECK(refuses(open("1 1 1 1 1 1 1 1 1 0 / 1 1 1 1 1 1 1 1 1 0 south"), "from 1 to 8 pits"));
  CHECK(refuses(open("1 -2 0 / 1 1 0 south"), "not a number of stones"));
  CHECK(refuses(open("19999 0 / 1 1 south"), "at most 20000"));
  CHECK(refuses(open("99999999999 0 / 1 1 south"), "at most 20000"));
  CHECK(refuses(open("1 2 0 / 1 1 0"), "whose turn"));
  CHECK(refuses(open("1 1 0 / 1 1 0", "all"), "standard or empty"));
  const Position position = open("0 2 0 / 1 1 0 south")->position;
  CHECK(refuses(position.after("1"), "south's pit 1 is empty"));
  CHECK(refuses(position.after("3"), "from 1 to 2"));
}

TEST_CASE("the hinted search equals minimax on every position of small boards") {
  for (const char* capture : {"standard", "empty"}) {
    for (const auto& [pits, stones] : {std::pair{1, 9}, {2, 5}, {3, 2}}) {
      Solver solver({.threads = 1});
      Minimax minimax;
      for (const Position& position : all_positions(start(pits, stones, capture))) {
        check_solve(solver, minimax, position, {.all = true});
      }
    }
  }
}

TEST_CASE("the hinted search equals minimax late in games of both row types") {
  Random random(5);
  for (const auto& [pits, stones] : {std::pair{6, 4}, {8, 3}, {6, 6}, {3, 50}}) {
    Solver solver({.threads = 1});
    Minimax minimax;
    for (int game = 0; game < 12; ++game) {
      Position position = start(pits, stones, "standard");
      while (kalah::Layout::read(position.setup())->stones_in_pits() > (pits == 8 ? 6 : 8)) {
        position = after_random_moves(position, 1, random);
      }
      check_solve(solver, minimax, position, {.weak = game % 3 == 0, .all = true});
    }
  }
}

std::optional<Score> start_margin(int pits, int stones, const std::string& capture) {
  return Solver({.threads = 1}).solve(start(pits, stones, capture), {.best_line = false})->score;
}

TEST_CASE("known starts") {
  CHECK(start_margin(6, 2, "empty") == 10);
  CHECK(start_margin(6, 2, "standard") == 6);
}

TEST_CASE("published starts" * NeedsSharedData()) {
  for (const std::string& line : shared_lines("kalah/start_values.txt")) {
    std::istringstream words(line);
    std::string capture;
    int pits = 0;
    int stones = 0;
    int expected = 0;
    // The benchmark checks the larger boards.
    if (!(words >> capture >> pits >> stones >> expected) || pits * stones > 16) continue;
    INFO(line);
    CHECK(start_margin(pits, stones, capture) == expected);
  }
}

TEST_CASE("a position equals itself whether it was reached from many stones or read with few") {
  const Position reached = *open("1 62 0 / 1 1 0 south")->position.after("2");
  CHECK(kalah::game().open(reached.setup())->position == reached);
}
