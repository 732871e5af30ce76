#include "gamesolve/formats/bowling/marks.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

#include "bowling/random_game.hpp"
#include "gamesolve/bowling/score.hpp"
#include "gamesolve/formats/bowling/marks_line.hpp"

namespace gamesolve::bowling {
namespace {

std::string misses(int frames) {
  std::string text;
  while (frames-- > 0) text += "-- ";
  return text;
}

/// The canonical marks, or the error.
std::string reread(const std::string& text, Scoring scoring = Scoring::traditional) {
  const Result<Game> game = read_marks(text, scoring);
  return game ? write_marks(*game) : game.error().message;
}

int total(const std::string& text, Scoring scoring = Scoring::traditional) {
  const Result<Game> game = read_marks(text, scoring);
  return game && game->complete() ? score(*game).total : -1;
}

TEST_CASE("known games have their totals") {
  CHECK(total("XXXXXXXXXXXX") == 300);
  CHECK(total("XXXXXXXXX9-") == 267);
  CHECK(total("X|7/|9-|X|-8|8/|-6|X|X|X||81") == 167);
  CHECK(total("9-|9-|9-|9-|9-|9-|9-|9-|9-|9-||") == 90);
  CHECK(total("5/5/5/5/5/5/5/5/5/5/5") == 150);
  CHECK(total("10 10 10 10 10 10 10 10 10 10") == 10);
  CHECK(total(misses(8) + "X X72") == 46);
  CHECK(total(misses(9) + "X7-") == 17);
  CHECK(total("X 7/ 9- X -8 8/ -6 X X X", Scoring::world) == 208);
  CHECK(total("9 X 9 9 9 9 9 9 9 99X", Scoring::no_tap) == 300);
  CHECK(total("-9 8/ 9 -- -- -- -- -- -- 9-9", Scoring::no_tap) == 58);
}

TEST_CASE("every spelling of a game reads alike") {
  const std::string canonical = "X 7/ 9- -- -8 S8/ F6 X X X81";
  for (const char* text : {
           "x7/9-0008s8/f6xxx81",
           "X, 7/, 9G, gg, G8, (8)/, F6, X, X, X, 8, 1,",
           "| X | 7/ | 9- | -- | -8 | \u2467/ | F6 | X | X | X || 81 |",
           "\u00d7;7/;9\u2013;\u2013\u2013;\u22128;S8/;F6;X;X;X 81",
           "X\t7/\u00a09\u2011 \u2014 \u20108 S8/ F6 X X X 8 1 ",
           "X 7/ 9\u2014 \u2013 \u20148 S8/ F6 X X X81",
           "X7/9-\u2014-8S8/F6XXX81",
       }) {
    CAPTURE(text);
    CHECK(reread(text) == canonical);
  }
  CHECK(reread(misses(9) + "\u2014") == misses(9) + "--");
  CHECK(reread(misses(9) + "X\u2014") == misses(9) + "X--");
  CHECK(reread(misses(9) + "7/ || X") == misses(9) + "7/X");
}

TEST_CASE("an error points at the mark, names the frame and says what would be right") {
  struct Case {
    std::string text;
    int column;
    int frame;
    const char* words;
    Scoring scoring = Scoring::traditional;
  };
  const std::string nine = misses(9);
  for (const Case& bad : std::vector<Case>{
           {"////////////", 1, 1, "first ball cannot be a spare"},
           {"X 78", 4, 2, "15 pins"},
           {"X -X", 4, 2, "written -/"},
           {"55", 2, 1, "written 5/"},
           {"\u2467/ \u24672", 5, 2, "written S8/"},
           {nine + "X56", 30, 10, "11 pins"},
           {nine + "X55", 30, 10, "written 5/"},
           {nine + "X6X", 30, 10, "written 6/"},
           {nine + "X 6 X", 32, 10, "written 6/"},
           {nine + "XX/", 30, 10, "first ball cannot be a spare"},
           {nine + "7//", 30, 10, "first ball cannot be a spare"},
           {nine + "9-5", 30, 10, "only a strike or a spare earns"},
           {nine + "XXXX", 31, 10, "three balls at most"},
           {nine + "XX", 29, 10, "no fill balls", Scoring::world},
           {"9- 8/", 2, 2, "no-tap", Scoring::no_tap},
           {"9/", 2, 2, "no-tap", Scoring::no_tap},
           {"X 7 X", 3, 2, "7- or 7/"},
           {"X,,X", 4, 2, "between the dividers"},
           {"X S9-", 3, 2, "leaves at least two"},
           {"X 7\u00e9", 4, 2, "'\u00e9' is not a mark"},
           {"10 7 2 9 0", 4, 2, "--rolls"},
           {"10,10,10,10,10,10,10,10,10,10,10,10", 31, 10, "--rolls"},
       }) {
    CAPTURE(bad.text);
    const Result<Game> game = read_marks(bad.text, bad.scoring);
    REQUIRE(!game);
    const Error& error = game.error();
    CAPTURE(error.message);
    CHECK(error.place.column == bad.column);
    CHECK(error.message.starts_with("frame " + std::to_string(bad.frame) + ": "));
    CHECK(error.message.find(bad.words) != std::string::npos);
  }
}

TEST_CASE("an em dash that gives two whole games is refused") {
  CHECK(reread("1\u20141\u2014111111111111X81").find("one miss or two") != std::string::npos);
}

TEST_CASE("an unfinished game says what it lacks") {
  const auto lack = [](const std::string& text) {
    return unfinished_error(*read_marks(text), text).message;
  };
  CHECK(lack(misses(9) + "X7") == "frame 10: the game is unfinished: X7 needs another ball");
  CHECK(lack(misses(9) + "X") == "frame 10: the game is unfinished: X needs two more balls");
  CHECK(lack(misses(9)) == "frame 10: the game is unfinished: 1 more frame must follow");
}

TEST_CASE("pin counts") {
  CHECK(write_marks(*read_rolls("2 4 3 6 5 5 8 0 10 6 3 10 10 7 3")) == "24 36 5/ 8- X 63 X X 7/");
  CHECK(write_marks(*read_rolls("F, 10,0,10")) == "F/ -/");
  for (const char* text : {"7 4", "7 -1", "7 X", "7 1.5", "7 4294967297"}) {
    CAPTURE(text);
    REQUIRE(!read_rolls(text));
    CHECK(read_rolls(text).error().place.column == 3);
  }
}

TEST_CASE("a name stands before a colon, unless it is marks") {
  CHECK(split_name(" Ann Lee : X").name == "Ann Lee");
  CHECK(split_name("7:30 Xavier:X").name == "7:30 Xavier");
  CHECK(split_name("1024: X").name == "1024");
  CHECK(split_name("X 7/ 9: X").marks == "X 7/ 9: X");
}

TEST_CASE("any game survives a round trip, with its fouls and splits") {
  Random random(2);
  for (int round = 0; round < 6000; ++round) {
    const Game game = random_game(random, static_cast<Scoring>(round % 3), random.below(40));
    std::string text = write_marks(game);
    CAPTURE(text);
    REQUIRE(*read_marks(text, game.scoring()) == game);
    std::erase(text, ' ');
    REQUIRE(*read_marks(text, game.scoring()) == game);
  }
}

TEST_CASE("the grammar takes exactly the tenth frames that the rules can make") {
  for (const Scoring scoring : {Scoring::traditional, Scoring::world, Scoring::no_tap}) {
    std::vector<std::string> made;
    std::vector<Game> games{*read_marks(misses(9), scoring)};
    for (std::size_t i = 0; i < games.size(); ++i) {
      if (i > 0) made.push_back(write_marks(games[i].frame(9)));
      for (int pins = 0; pins <= all_pins; ++pins) {
        if (const Result<Game> next = games[i].roll(pins)) games.push_back(*next);
      }
    }
    std::vector<std::string> taken;
    std::vector<std::string> texts{""};
    for (std::size_t i = 0; texts[i].size() < 4; ++i) {
      for (const char mark : std::string_view("-123456789X/")) {
        texts.push_back(texts[i] + mark);
        if (read_marks(misses(9) + texts.back(), scoring)) taken.push_back(texts.back());
      }
    }
    std::ranges::sort(made);
    std::ranges::sort(taken);
    CHECK(made == taken);
  }
}

TEST_CASE("any bytes give a game or an error within the text") {
  Random random(3);
  const std::string_view bytes = "XX//--0123456789FS() ,|\xE2\x80\x94\x91\xA7\xC2\xA0\xFF";
  for (int round = 0; round < 20000; ++round) {
    std::string text = write_marks(random_game(random, Scoring::traditional));
    for (int i = random.below(4); i >= 0; --i) {
      text.insert(random.below(static_cast<int>(text.size())), 1,
                  bytes[random.below(bytes.size())]);
    }
    const Result<Game> game = read_marks(text);
    REQUIRE((game ? *read_marks(write_marks(*game)) == *game
                  : game.error().place.column <= static_cast<int>(text.size())));
  }
}

}  // namespace
}  // namespace gamesolve::bowling
