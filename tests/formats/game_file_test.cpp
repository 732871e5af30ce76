#include <doctest/doctest.h>

#include <filesystem>

#include "gamesolve/core/random.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/gamesolve.hpp"

namespace gamesolve {
namespace {

const std::string header = "game: connect4\n";
const std::string clean = header + "....\n....\n.OO.\n.XX.\n";

std::string error_text(const Error& error) {
  return std::to_string(error.place.line) + ':' + std::to_string(error.place.column) + ' ' +
         error.message;
}

/// The position as rows on one line, or the error with its place.
std::string read(const std::string& text, const char* game = nullptr) {
  const Catalog& catalog = standard_catalog();
  const auto saved =
      detail::read_saved_game(catalog, text, {game != nullptr ? *catalog.find(game) : nullptr});
  return saved ? write_rows_line(saved->record->position) : error_text(saved.error());
}

void check_refused(const std::string& text, const std::string& start) {
  CAPTURE(text);
  CHECK(read(text).substr(0, start.size()) == start);
}

std::string divided(const char* game, std::string_view line) {
  const auto parts = detail::split_label(**standard_catalog().find(game), line);
  if (!parts) return "error";
  return std::string(parts->position) + '|' + std::string(parts->label);
}

TEST_CASE("a board reads the same however it is saved") {
  const std::vector<std::string> boards = {
      "....\n....\n.OO.\n.XX.",
      ". . . .  \r\n\r\n. . . .\r\n. o o .\r\n. x x .\r\n",
      "0,0,0,0\n0,0,0,0\n0,2,2,0\n0,1,1,0\n",
      "0;0;0;0;;\n;;;;;\n0;0;0;0;;\n0;2;2;0;;\n0;1;1;0;;\n",
      "-\t-\t-\t-\n----\n-OO-\n-\u00a0X\u00a0X\u00a0-\n",
      "\u2026.\n.\u2026\n.OO. # caf\xE9\n.XX.\n",
      "1 2 3 4\n. . . .\n. . . .\n. O O .\n. X X .\n",
      "....\n....\n.OO.\n.XX.\n----\n1234\n",
      "4 ....\n3 ....\n2 .OO.\n1 .XX.\n",
      "1....\n2....\n3.OO.\n4.XX.\n",
      "  A B C D\n4 0 0 0 0 4\n3 0 0 0 0 3\n2 0 2 2 0 2\n1 0 1 1 0 1\n  A B C D\n",
      ",1,2,3,4\n1,0,0,0,0\n2,0,0,0,0\n3,0,2,2,0\n4,0,1,1,0\n",
      "size: 4x4\n4 0000\n3 0000\n2 0220\n1 0110\n",
      "+----+\n|....|\n|....|\n|.OO.|\n|.XX.|\n+----+\n",
      "TURN : x\n....\n....\n.OO.\n.XX.\nFormat: 1\n",
      "size: 4x4\nmoves: 2 2 3 3\n",
      "size: 4x4\nposition: 223\nturn: O\nmoves: 3\n",
      "size: 4x4\n2233\n",
      "position: ..../..../.OO./.XX. X\n",
      "position: . . . . / . . . . / . O . . / . X X .\nmoves: 3\n",
  };
  for (const std::string& board : boards) {
    CAPTURE(board);
    for (const char* title : {"", "Club night\n", "Puzzle 3: X to win\n\n"}) {
      CHECK(read(title + header + board) == "..../..../.OO./.XX. X");
    }
    CHECK(read(board, "connect4") == "..../..../.OO./.XX. X");
  }
  CHECK(read("My puzzle\n....\n....\n.OO.\n.XX.\nGame: Connect 4") == read(clean));
}

TEST_CASE("digits round a board of digits are labels only when something says so") {
  CHECK(read("game: tictactoe\n1 2 0\n0 1 2\n0 0 0\n") == "XO./.XO/... X");
  CHECK(read("game: tictactoe\n0 1 2\n0 0 0\n0 0 0\n") == ".XO/.../... X");
  CHECK(read("game: tictactoe\n  0 1 2\n0 0 1 2\n1 0 0 0\n2 0 0 0\n") == ".XO/.../... X");
  check_refused(header + "4 0000\n3 0000\n2 0220\n1 0110\n", "2:1 these rows seem to be numbered");
}

TEST_CASE("a mistake is refused with its place and cause") {
  check_refused(header + "....\n..O.\n....\n.X..\n", "3:3 this O has no stone under it");
  check_refused(header + "....\n....\n.OO..\n.XX.\n", "4:5 this row has 5 cells");
  check_refused(header + "....\n....\n.OQ.\n.XX.\n", "4:3 'Q' is not a cell");
  check_refused("..Q.\n....\n....\n.OO.\n.XX.\n" + header, "1:3 'Q' is not a cell");
  check_refused(header + "a b c d e\n....\n....\n.OO.\n.XX.\n", "2:1 the header names 5 columns");
  check_refused(header + "....\n....\nO,,O\nX,,X\n", "4:2 a cell is left blank");
  check_refused("game: mnk\nk: 2\n,X,O\nO,X,\n", "3:1 a cell is left blank");
  check_refused(header + "....\n....\nturn: X\n.OO.\n.XX.\n", "6:1 this line is cut off");
  check_refused(clean + "tunr: X\n",
                "6:1 unknown key 'tunr' for connect4; the nearest known key is 'turn'");
  check_refused("gmae: connect4\n", "1:1 unknown key 'gmae'; the nearest known key is 'game'");
  check_refused(clean + "turn: X\nturn: O\n", "7:1 the key 'turn' is given twice");
  check_refused(clean + "position: 11\n", "6:1 there is both a board and a position");
  check_refused("game: tictactoe\nposition: XX./OO./.. X\n", "2:20 this row has 2 cells");
  check_refused("game: mnk\nposition: .../O../.../X\n", "2:23 this row has 1 cell");
  check_refused(clean + "format: 2\n", "6:9 this game is in format '2'");
  check_refused(header + "position: 4\nturn: X\n", "3:7 turn is 'X', but the position has O");
  check_refused(header + "moves: 4 4 4 4 4 4 4\n", "2:20 ");
  check_refused(header + "moves: 12121212\n", "2:15 ");
  check_refused("game: conect4\n", "1:7 unknown game 'conect4'; did you mean 'connect4'?");
  check_refused("....\n....\n", "1:1 this file does not name its game");
  check_refused("# only this\n", "0:0 there is no game");
}

TEST_CASE("the JSON form is checked as closely") {
  CHECK(
      read(
          R"({"game":"connect4","board":["....",[0,0,0,0],". O . .",[".","x",1,0]],"moves":[3]})") ==
      read(clean));
  check_refused(R"({"game":"connect4","board":["....","..O.","....",".X.."]})", "1:39 this O");
  check_refused(R"({"game":"connect4","moves":[1.9]})", "1:29 ");
  check_refused(R"({"game":"connect4","moves":[4294967297]})", "1:29 ");
  check_refused(R"({"game":"connect4","bord":["...."]})", "1:20 unknown key 'bord'");
  check_refused(R"({"game":"connect4","board":[["XO"]]})", "1:31 'XO' is not one cell");
}

TEST_CASE("text is written in one form, with its comments and history") {
  const Result<Record> record = read_game("#a note\n" + clean + "moves: 1,4 # \x1b[2J\n");
  CHECK(show_game(*record) ==
        "# a note\n# \u241b[2J\nformat: 1\ngame: connect4\nturn: X\n\n"
        ". . . .\n. . . .\n. O O .\n. X X .\n\nmoves: 1 4\n");
}

TEST_CASE("a game is saved and loaded, and a failure is a value") {
  const std::string path = std::filesystem::temp_directory_path() / "gamesolve-saved-game.json";
  const Record record = *read_position("connect4", "3344");
  REQUIRE(static_cast<bool>(write_game(record, path, GameForm::json)));
  CHECK(load_game(path)->moves == record.moves);
  std::filesystem::remove(path);
  CHECK((load_game(path).error().fault == Fault::system));
  CHECK((write_game(record, path + "/below").error().fault == Fault::system));
}

TEST_CASE("past nine columns each number is one move") {
  const Options wide = {{"size", {"12x5"}}};
  CHECK(read_position("connect4", "3,3,10", wide)->moves ==
        std::vector<std::string>{"3", "3", "10"});
  CHECK(read_position("connect4", "11", wide)->moves.size() == 1);
  CHECK(read_position("connect4", "11")->moves.size() == 2);
  CHECK(!read_position("connect4", "3344", wide));
  CHECK(!read_position("connect4", "3,12"));
}

TEST_CASE("a label is divided from its position") {
  CHECK(divided("connect4", " 3344 -18 more") == "3344|-18 more");
  CHECK(divided("connect4", "3, 3, 10\t2") == "3, 3, 10|2");
  CHECK(divided("connect4", "4 1") == "4|1");
  CHECK(divided("connect4", "start 1") == "start|1");
  CHECK(divided("connect4", "..../..../..../X... O 0") == "..../..../..../X... O|0");
  CHECK(divided("connect4", "3 3 4 4") == "error");
  CHECK(divided("tictactoe", "b2 a1 0") == "b2 a1|0");
  CHECK(divided("tictactoe", "XX./OO./... X 1") == "XX./OO./... X|1");
  CHECK(divided("kalah", "4 4 0 / 4 4 0 south -2") == "4 4 0 / 4 4 0 south|-2");
}

TEST_CASE("a damaged file is read or refused, and what is read can be written and read again") {
  const std::string pieces = "XO.012 \n\t,;:/#|+-\"{}[]a\xE2\xFF";
  Random random(3);
  int accepted = 0;
  for (const CatalogEntry* entry : standard_catalog().entries()) {
    if (!entry->game) continue;
    const Record record = *read_position(entry->info().name, entry->notation.line_example);
    for (int round = 0; round < 1000; ++round) {
      std::string text = show_game(record, round % 4 == 0 ? GameForm::json : GameForm::text);
      for (int edits = 1 + random.below(3); edits > 0; --edits) {
        text.replace(random.below(std::ssize(text)), random.below(3), random.below(3),
                     pieces[random.below(std::ssize(pieces))]);
      }
      const Result<Record> damaged = read_game(text);
      if (!damaged) continue;
      ++accepted;
      CAPTURE(text);
      const Result<Record> again = read_game(show_game(*damaged));
      CHECK((again && again->position == damaged->position));
    }
  }
  CHECK(accepted > 100);
}

}  // namespace
}  // namespace gamesolve
