#include <doctest/doctest.h>

#include "gamesolve/formats/game_file/saved_game.hpp"

// Files that are easy to misread, or to refuse for the wrong reason.
namespace gamesolve::detail {
namespace {

/// The position on one line, or the error with its place.
std::string read(const std::string& text, const char* game = nullptr) {
  const Catalog& catalog = standard_catalog();
  const auto saved =
      read_saved_game(catalog, text, {game != nullptr ? *catalog.find(game) : nullptr});
  if (saved) return write_line(*saved);
  const auto& [message, place, fault] = saved.error();
  return std::to_string(place.line) + ':' + std::to_string(place.column) + ' ' + message;
}

void check_says(const std::string& text, const std::string& part, const char* game = nullptr) {
  const std::string found = read(text, game);
  CAPTURE(text);
  CAPTURE(found);
  CHECK(found.find(part) != std::string::npos);
}

TEST_CASE("0-0 is a result in checkers, and only at the end") {
  CHECK(read("1. 11-15 23-19 0-0") == read("1. 11-15 23-19 *"));
  check_says("1. 11-15 0-0 23-19", "1:10 ");
}

TEST_CASE("a tag may have any name, and a mistyped one is not taken for JSON") {
  CHECK(read("[\u00c9v\u00e9nement \"x\"]\n1. e4") == read("1. e4"));
  check_says("[Event Paris]\n1. e4", "1:1 a tag is written", "chess");
  check_says("[Event Paris]\n1. e4", "does not name its game");
  check_says("[1, 2]", "a game in JSON is one object");
}

TEST_CASE("a mistyped starting position is not skipped as a title") {
  const std::string fen = "4k3/8/8/8/8/8/4P3/4K3 w - -";
  for (const char* rest : {"\n1. e4", "\n[Event \"x\"]\n1. e4"}) {
    check_says("[FEN \u201c" + fen + "\u201d]" + rest, "1:1 ", "chess");
    check_says("FEN " + fen + rest, "1:1 ", "chess");
  }
}

TEST_CASE("mistyped JSON is not a comment on the starting position") {
  for (const char* game : {"chess", "checkers"}) {
    check_says("{'position': 'B:W18:B12'}", "1:2 this is not valid JSON", game);
    const auto line = read_position_line(**standard_catalog().find(game), {"{'moves': 'e4'}"});
    CHECK(!line);
  }
  CHECK(read("1. e4 e5 2. Nf3\n{\"Natural\", he said} Nc6") == read("1. e4 e5 2. Nf3 Nc6"));
}

TEST_CASE("a later format is named before anything in it is blamed") {
  check_says(R"({"rules":{},"format":2})", "1:22 this game is in format '2'");
  check_says("colour: red\nformat: 2\n", "2:9 this game is in format '2'");
}

TEST_CASE("JSON may give a switch as true") {
  CHECK(read(R"({"game":"minesweeper","no_guess":true,"moves":["e5"]})") ==
        read("game: minesweeper\nno-guess: yes\nmoves: e5"));
}

TEST_CASE("a value that would not read back as it is stands in quotes") {
  for (const char* name : {"Team #b", "# one", "Lee,", "Lee;", R"(\"Ace\")"}) {
    const std::string json = R"({"game":"bowling","name":")" + std::string(name) + "\"}";
    const SavedGame game = *read_saved_game(standard_catalog(), json);
    const std::string text = write_text(game.setup(), game.entry->info());
    CAPTURE(text);
    CHECK((read_saved_game(standard_catalog(), text)->setup() == game.setup()));
  }
}

TEST_CASE("a setting that stands twice on a line is refused") {
  check_says("../.. at=A1 at=B1", "1:13 at= is given twice", "minefield");
}

TEST_CASE("labels round a board of digits are dropped, or named as the likely fault") {
  CHECK(read("3x2x1\n  a b c\n1 0 1 H\n2 0 1 H\nA remark") == "01?/01?");
  check_says("game: minesweeper\nmines: 1\n1 ??\n2 ??\n3 ??", "are labels");
}

}  // namespace
}  // namespace gamesolve::detail
