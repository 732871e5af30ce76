#include <doctest/doctest.h>

#include <string>

#include "boards.hpp"
#include "gamesolve/formats/gamesolve.hpp"
#include "gamesolve/formats/notations/othello.hpp"

using namespace gamesolve;
using namespace gamesolve::othello;
using namespace gamesolve::test;

namespace {

const std::string opening = "---------------------------OX------XO---------------------------";
/// After these X has no move, though the game goes on.
const std::string to_first_pass = "d3c3b3b2f5a3a1c1";

Squares flips_by_walking(Board board, int square) {
  Squares flipped = 0;
  for (int direction = 0; direction < 9; ++direction) {
    Squares run = 0;
    for (int row = square / 8, column = square % 8; direction != 4;) {
      row += direction / 3 - 1;
      column += direction % 3 - 1;
      if (row < 0 || row > 7 || column < 0 || column > 7) break;
      const Squares here = only(row * 8 + column);
      if ((board.mine & here) != 0) flipped |= run;
      if ((board.theirs & here) == 0) break;
      run |= here;
    }
  }
  return flipped;
}

Record read(const std::string& line, const Options& options = {}) {
  const Result<Record> record = read_position("othello", line, options);
  REQUIRE_MESSAGE(record, line, ": ", record.error().message);
  return *record;
}

/// `column: message`
std::string refusal(const std::string& line) {
  const Result<Record> record = read_position("othello", line);
  return record ? "read"
                : std::to_string(record.error().place.column) + ": " + record.error().message;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (char& c : text) c = from.find(c) == std::string::npos ? c : to[from.find(c)];
  return text;
}

}  // namespace

TEST_CASE("vector and portable moves and flips agree with a walk over the board") {
  Random random(1);
  int faults = 0;
  for (int round = 0; round < 5000; ++round) {
    const Board board = random_board(Field(), 1 + round % 40, random);
    Squares legal = 0;
    for (Squares left = ~board.discs(); left != 0; left &= left - 1) {
      const int square = first_of(left);
      const Squares flipped = flips_by_walking(board, square);
      faults += Flipper(board)(square) != flipped || portable::Flipper(board)(square) != flipped;
      if (flipped != 0) legal |= only(square);
    }
    faults += moves(board) != legal || portable::moves(board) != legal;
  }
  CHECK(faults == 0);
}

TEST_CASE("perft") {
  const Position start = read("start").position;
  int plies = 0;
  for (const std::uint64_t paths : {4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288}) {
    CHECK(start.perft(++plies) == paths);
  }
}

TEST_CASE("every size starts with four discs in the centre") {
  CHECK(read("start").position.legal_moves() == std::vector<std::string>{"d3", "c4", "f5", "e6"});
  CHECK(read("start", {{"size", {"6x6"}}}).position.legal_moves().front() == "c2");
  CHECK(notation().write_line(read("b1", {{"size", {"4x4"}}}).position) == "-X---XX--XO----- O");
  for (const char* size : {"5x5", "8x6", "10x10", "2x2"}) {
    CHECK_FALSE(read_position("othello", "start", {{"size", {size}}}));
  }
}

TEST_CASE("empty squares go to the winner") {
  const Position wipeout = read("d3c3b3d2e1d6d7e3f4").position;
  CHECK(wipeout.ending()->score == -64);
  CHECK(wipeout.ending()->winner == Player::first);
  CHECK(read("X--------------O X").position.ending()->score == 0);
  CHECK(read("XX-------------O O").position.ending()->score == -14);
}

TEST_CASE("a record ends after its last written move or pass") {
  const Position stuck = read(to_first_pass).position;
  CHECK(stuck.turn() == Player::first);
  CHECK(stuck.legal_moves() == std::vector<std::string>{"pass"});
  CHECK(read(notation().write_line(stuck)).position == stuck);
  for (const char* pass : {"", "pass", "PA", "ps", "--", " Pass, "}) {
    const Record record = read(to_first_pass + pass + "e3");
    CHECK(record.moves.size() == 10);
    CHECK(record.moves[8] == "pass");
    if (*pass != 0) CHECK(read(to_first_pass + pass).position.turn() == Player::second);
  }
}

TEST_CASE("transcripts as people write them") {
  for (const char* line : {"F5D6C3", "f5 d6 c3", "f5,d6, c3", "1. f5 d6 2.c3", "f5;d6;c3",
                           "f5d6c3 +2", "f5d6c3 ; d3:+0;", "f5d6c3 % tiger", "f5d6c3\t33-31"}) {
    CHECK(read(line).moves == std::vector<std::string>{"f5", "d6", "c3"});
  }
  CHECK(refusal("f5f5") == "3: f5 is taken");
  CHECK(refusal("f5 a1") == "4: O would turn over no disc by playing a1");
  CHECK(refusal("f5i9") == "3: i9 is off the 8x8 board");
  CHECK(refusal("f5--") == "3: O cannot pass while there is a move, such as f4");
  CHECK(refusal("f5d6c").starts_with("5: 'c' is not a move"));
  CHECK(refusal("f5d66").starts_with("3: 'd66' is not a move"));
  CHECK(refusal("f5\xC3\xA9").starts_with("3: "));
}

TEST_CASE("OBF as other programs write it") {
  const Position start = read("start").position;
  std::string by_rows;
  for (int row = 0; row < 8; ++row) by_rows += opening.substr(row * 8L, 8) + ' ';
  for (const std::string& line :
       {opening + " X", opening + "X", opening, opening + "\tx;", opening + " Black", by_rows + "X",
        opening + " X % the start", opening + " X; D3:+0; C4:+0;", opening + " X opening",
        replaced(opening + " X", "X", "*"), replaced(opening + " X", "XO-", "bw."),
        replaced(opening + " X", "XO", "BW"), replaced(opening + " X", "XO", "xo")}) {
    CHECK(read(line).position == start);
  }
  CHECK(read_game("% a comment\r\n" + opening + " X\r\n")->position == start);
  CHECK(read(opening + " w").position.turn() == Player::second);
  CHECK(notation().write_line(start) == opening + " X");
  CHECK(refusal(opening.substr(1) + " X").starts_with("1: this board has 63 squares"));
  CHECK(refusal(opening + "- X").starts_with("1: this board has 65 squares"));
  CHECK(refusal(opening + " Z").starts_with("66: "));
  CHECK(refusal("--?" + opening.substr(3) + " X").starts_with("3: "));
}

TEST_CASE("the turn may be left out only where the board decides it") {
  CHECK(read("-X---XX--XO-----").position.turn() == Player::second);
  const std::string late = notation().write_line(read("f5d6c3d3c4f4f6f3e6e7").position);
  CHECK(refusal(late.substr(0, 64)).starts_with("1: the board does not show whose turn"));
}

TEST_CASE("a file holds one position") {
  CHECK(read_game("A short game\nf5d6c3\nd7\n").error().place.line == 3);
  CHECK(read_game("f5d6c3d3c4\nf4f6\n")->moves.size() == 7);
  for (const std::string& text :
       {opening + " X\n" + opening + " O\n", std::string("f5d6c3\nd3c5f6\n")}) {
    CHECK(read_game(text).error().message.starts_with("a second game begins here"));
  }
}

TEST_CASE("labels") {
  const Notation othello = notation();
  const std::string line = opening + " X; G8:+18; H1:+18; PS:-4; % note";
  const LabelledLine parts = *othello.split_label(line);
  CHECK(parts.position == opening + " X");
  CHECK(othello.read_label(parts.label)->score == 18);
  CHECK(othello.read_label(parts.label)->best_moves == std::vector<std::string>{"g8", "h1"});
  CHECK(othello.read_label("-6")->score == -6);
  CHECK_FALSE(othello.read_label("; % only a comment")->score);
  CHECK_FALSE(othello.read_label("; G8:lots"));
  CHECK_FALSE(othello.read_label("33-31"));
}
