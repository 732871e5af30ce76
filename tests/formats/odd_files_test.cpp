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
    check_says("FEN " + fen + rest, "2:1 nothing may follow the FEN", "chess");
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

TEST_CASE("a move with a full stop after it is not taken for a move number") {
  CHECK(read("game: connect4\nmoves: 1. 3 3 2. 4 4") == "3344");
  for (const char* moves : {"3344.", "3 3 4 4.", "3. 3. 4. 4", "3 3. 4 4", "1. 3 3 2. 4 4."}) {
    check_says(std::string("game: connect4\nmoves: ") + moves, "'.' is not a column");
  }
}

TEST_CASE("moves that wrap onto a second line are not played first") {
  check_says("game: connect4\nmoves: 3 3\n4 4\n", "3:1 this line could come before");
  check_says("game: chess\nmoves: 1. e4 e5\n2. Nf3 Nc6\n", "3:1 this line could come before");
  check_says("game: bowling\nmoves: X\n7/\n", "3:1 this line could come before");
  CHECK(read("game: connect4\nmoves:\n3 3 4 4\n") == "3344");
  CHECK(read("game: tictactoe\nmoves: a1\n.../.X./... O\n") == ".../.X./O.. X");
}

TEST_CASE("moves are not dropped as a comment or a label") {
  CHECK(read("game: checkers\nmoves: 11-15; 23-19; 8-11") == read("1. 11-15 23-19 2. 8-11"));
  CHECK(read("game: chess\nposition: e4 e5; Nf3") == read("1. e4 e5 ; a comment\n2. Nf3"));
  CHECK(read("game: othello\nposition: -----OX--XO----- X b1") == "-X---XX--XO----- O");
  const std::string fen = "k7/8/2K5/8/8/8/8/1R6 w - - 0 1 ";
  for (const char* moves : {"Kc7 Ka7", "1. Kc7", "c6c7"})
    check_says(fen + moves, "1:32 write `moves`");
  for (const char* label : {"bm Kc7", "c1 \"x\"", "1", "1.0"})
    CHECK(read(fen + label) == read(fen));
}

TEST_CASE("a mistyped or oddly saved move is not dropped as a title, a name or a label") {
  CHECK(read("Piskvorky 15x15\n\"8,8,0\"\n\"7,9,120\"\n") == "h8 g7");
  check_says("Piskvorky 15x15\n8,8,0\nl0,9,120\n", "3:1 'l0,9,120' is not a move");
  check_says("game: othello\nposition: f5 d6 3c", "2:17 '3c'");
  check_says("up up right\nup\n", "1:1 ", "minefield");
  const CatalogEntry& minefield = **standard_catalog().find("minefield");
  CHECK(split_label(minefield, "up rihgt up win 5")->position == "up rihgt up");
}

TEST_CASE("a turn may agree with a FEN in the FEN's own spelling") {
  CHECK(read("game: chess\nturn: b\nposition: 1. e4") == read("1. e4"));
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
