#include "gamesolve/games/checkers/checkers.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/notations/checkers.hpp"
#include "gamesolve/formats/notations/pdn_fen.hpp"
#include "gamesolve/games/checkers/rules.hpp"
#include "support/minimax.hpp"
#include "support/shared_data.hpp"

namespace gamesolve::checkers {
namespace {

using Names = std::vector<std::string>;

Result<Record> open_line(const std::string& line) {
  Setup setup;
  const auto read = notation().read_line({line, {1, 1}}, info(), setup);
  return read ? game().open(setup) : read.error();
}

Result<Record> open_file(const std::string& text) {
  const auto saved = detail::read_saved_game(standard_catalog(), text);
  return saved ? Result<Record>(*saved->record) : saved.error();
}

Position position_of(const std::string& line) {
  const auto record = open_line(line);
  REQUIRE_MESSAGE(record, line, ": ", record.error().message);
  return record->position;
}

Names moves_of(const std::string& line) {
  Names names = position_of(line).legal_moves();
  std::ranges::sort(names);
  return names;
}

TEST_CASE("capture is forced, but not the longest one") {
  CHECK(moves_of("B:W14,15,23:B10") == Names{"10x17", "10x19x26"});
}

TEST_CASE("crowning ends the move") {
  CHECK(moves_of("B:W26,27:B22") == Names{"22x31"});
  CHECK(write_fen(*position_of("B:W26,27:B22").after("22x31")) == "W:W27:BK31");
  CHECK(moves_of("B:W26,27:BK22") == Names{"22x31x24"});
}

TEST_CASE("a king may go round to the square that it left") {
  CHECK(moves_of("B:W6,7,14,15:BK2") == Names{"2x11x18x9x2", "2x9x18x11x2"});
  CHECK(write_fen(*position_of("B:W6,7,14,15:BK2").after("2x2")) == "W:W:BK2");
}

TEST_CASE("a side without a move has lost") {
  for (const char* line : {"B:W8,11:B4", "W:W:BK5"}) {
    CHECK(position_of(line).ending()->outcome == Outcome::loss);
  }
  CHECK(position_of("B:W:BK5").ending()->winner == Player::first);
}

TEST_CASE("perft from the start") {
  CHECK(position_of("B:W21-32:B1-12") == *game().start());
  int plies = 0;
  for (const std::uint64_t count : {7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680}) {
    CHECK(game().start()->perft(++plies) == count);
  }
}

TEST_CASE("perft of the shared positions" * test::NeedsSharedData()) {
  for (const std::string& line : test::shared_lines("checkers/perft.txt")) {
    const LabelledLine parts = *notation().split_label(line);
    const Position position = position_of(std::string(parts.position));
    std::istringstream counts{std::string(parts.label)};
    int plies = 0;
    std::uint64_t count = 0;
    for (std::string depth; counts >> depth >> count;) CHECK(position.perft(++plies) == count);
    CHECK(plies == 8);
  }
}

TEST_CASE("no position has more captures than a move list holds") {
  int most = 0;
  for (const int corner : {1, 2, 5, 6}) {
    // The squares that jumps can reach from there, and those that they pass over.
    Squares lattice = only(bit_of(corner));
    Squares prey = 0;
    for (int round = 0; round < 8; ++round) {
      for (const int step : steps) {
        const Squares landings = shifted(shifted(lattice, step) & all_squares, step) & all_squares;
        lattice |= landings;
        prey |= shifted(landings, -step);
      }
    }
    REQUIRE(std::popcount(lattice) == 8);
    for (Squares kings = lattice; kings != 0; kings = (kings - 1) & lattice) {
      for (Squares men = prey; men != 0; men = (men - 1) & prey) {
        int captures = 0;
        for_each_capture({kings, men, kings}, [&](const Move&) { ++captures; });
        most = std::max(most, captures);
      }
    }
  }
  CHECK(4 * most <= Moves::capacity);
}

TEST_CASE("moves are read as people write them") {
  const Position position = position_of("B:W14,15,23:B10");
  for (const char* text : {"10x19x26", "10x26", "10-26", "10X19X26", "10:26", "10x26!?"}) {
    CHECK(position.play(text)->move == "10x19x26");
  }
  for (const char* text : {"10x19", "10-14", "10", "", "x", "10x17x26", "10x26x"}) {
    CHECK_FALSE(position.play(text));
  }
  const Position forked = position_of("B:W6,7,14,15:B2");
  CHECK(forked.play("2x18").error().message == "'2x18' could be 2x9x18 or 2x11x18");
}

TEST_CASE("a FEN is read in every spelling") {
  for (const char* line :
       {"B:W18,K10,K11:B12,K22", "[FEN \"B:W18,K10,K11:B12,K22\"]", "B:B12,K22:W18,K10-11.",
        "b:w18,k10-k11:b12,k22", " B : W 18, K10, K11 : B 12, K22 ", "\"B:W18,K10,K11,:B12,K22\"",
        "B:W18,K10,K11:B12,K22:H0:F1"}) {
    CHECK(write_fen(position_of(line)) == "B:WK10,K11,18:B12,K22");
  }
}

TEST_CASE("a bad FEN is refused at its place") {
  const std::vector<std::tuple<std::string, int, std::string>> cases = {
      {"B:W33:B1", 4, "no square '33'"},   {"B:W0:B1", 4, "no square '0'"},
      {"B:W10:B10", 8, "given twice"},     {"B:W18:W19", 7, "same colour"},
      {"B:W18", 6, "expected ':'"},        {"X:W18:B1", 1, "side to move"},
      {"B:W20-18:B1", 4, "lower square"},  {"B:W2:B10", 4, "crowned"},
      {"B:W18:B1-13", 8, "more than 12"},  {"B:W:B", 1, "no pieces"},
      {"B:W18:B1 2", 9, "unexpected '2'"}, {"B:WK:B1", 5, "number of a square"},
      {"[FEN \"B:W18:B1\"", 16, "']'"},    {"B:W99999999999:B1", 4, "no square"}};
  for (const auto& [line, column, words] : cases) {
    const auto record = open_line(line);
    REQUIRE_FALSE(record);
    const Error& error = record.error();
    CHECK_MESSAGE(error.place.column == column, error.message);
    CHECK_MESSAGE(error.message.find(words) != std::string::npos, error.message);
  }
}

TEST_CASE("a label is divided from its position") {
  const std::vector<std::array<std::string, 3>> cases = {
      {"B:W18:B12 -1", "B:W18:B12", "-1"}, {"B:W18:B12, 1", "B:W18:B12, 1", ""},
      {"W:WK5:B 1", "W:WK5:B", "1"},       {"B:W 18:B 1", "B:W 18:B 1", ""},
      {"B:W18:B12;a", "B:W18:B12", "a"},   {"11-15 23-19 0", "11-15 23-19", "0"}};
  for (const auto& [line, position, label] : cases) {
    CHECK(std::string(notation().split_label(line)->position) == position);
    CHECK(std::string(notation().split_label(line)->label) == label);
  }
}

TEST_CASE("a record gives its main line") {
  const std::string text =
      "[Event \"x\"]\n[GameType \"21,B,8,8,N1,0\"]\n\n"
      "1. 11-15 {a} 22-18 (1... 23-19 2. 8-11) 2.15x22! $1 25-18 1/2-1/2\n";
  CHECK(open_file(text)->moves == Names{"11-15", "22-18", "15x22", "25x18"});
  CHECK(write_fen(open_file("[FEN \"W:W18:B1.\"]\n1... 18-14 *")->position) == "B:W14:B1");
  CHECK(open_file("1. 11-15 23-19\n2. 15-20").error().place == Place{2, 4});
  CHECK_FALSE(open_file("[GameType \"20\"]\n1. 11-15"));
  CHECK(open_file("[Event \"x\"]\n1. e2-e4 e5")->position.info().name == "chess");
}

TEST_CASE("keys, FENs and names tell positions and moves apart") {
  Random random(1);
  std::set<std::string> keys;
  std::set<std::string> fens;
  for (int round = 0; round < 300; ++round) {
    const Position position = test::after_random_moves(*game().start(), round % 100, random);
    CHECK(position_of(write_fen(position)).key() == position.key());
    for (const Successor& next : position.successors()) {
      CHECK(*position.after(next.move) == next.position);
      keys.insert(next.position.key());
      fens.insert(write_fen(next.position));
    }
  }
  CHECK(keys.size() == fens.size());
}

TEST_CASE("the search agrees with minimax") {
  Random random(2);
  Solver solver({.threads = 1});
  test::Minimax minimax;
  for (int round = 0; round < 80; ++round) {
    const Position late = test::after_random_moves(*game().start(), 40 + round / 2, random);
    test::check_solve(solver, minimax, late.with_plies_left(3 + round % 5),
                      {.all = round % 2 == 0});
  }
}

TEST_CASE("a long win needs every ply of the counter") {
  const Position position = position_of("W:WK27,K23:BK28,12");
  Solver solver({.threads = 1});
  const Solution won = *solver.solve(position);
  CHECK(won.winner == Player::second);
  CHECK(won.plies == 57);
  CHECK(won.best_line.size() == 57);
  CHECK(solver.solve(position.with_plies_left(57))->plies == 57);
  const Solution tied = *solver.solve(position.with_plies_left(56));
  CHECK(tied.outcome == Outcome::tie);
  CHECK(tied.tie_by_counter);
  CHECK_FALSE(solver.solve(position_of("B:WK1:BK32"))->tie_by_counter);
}

}  // namespace
}  // namespace gamesolve::checkers
