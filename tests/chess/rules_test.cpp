#include <doctest/doctest.h>

#include <map>

#include "chess/boards.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/notations/chess.hpp"
#include "support/shared_data.hpp"

using namespace gamesolve;
using namespace gamesolve::chess;
using namespace gamesolve::chess::test;

namespace {

const std::string kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// The canonical name of a move, or why there is none.
std::string named(const std::string& fen, const std::string& move) {
  const auto next = position_of(fen).play(move);
  return next ? next->move : next.error().message;
}

std::string described(const Error& error) {
  return std::to_string(error.place.line) + ':' + std::to_string(error.place.column) + ' ' +
         error.message;
}

/// The FEN that a file leads to, or its error.
std::string after_file(const std::string& text) {
  const auto saved = detail::read_saved_game(standard_catalog(), text);
  if (!saved) return described(saved.error());
  return saved->entry->info().name == "chess" ? write_fen(saved->record->position) : "not chess";
}

}  // namespace

TEST_CASE("move sequences are counted as everyone counts them") {
  CHECK(game().start()->perft(4) == 197281);
  CHECK(position_of(kiwipete).perft(3) == 97862);
  CHECK(position_of("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -").perft(5) == 674624);
  CHECK(position_of("n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - -").perft(4) == 182838);
}

TEST_CASE("the shared perft counts of up to a million are matched" *
          gamesolve::test::NeedsSharedData()) {
  for (const char* file : {"chess/perft.epd", "chess/perft_extra.epd"}) {
    for (const std::string& line : gamesolve::test::shared_lines(file)) {
      CAPTURE(line);
      for (const Operation& count : *read_operations(split_fen(line).label)) {
        const std::uint64_t expected = std::stoull(count.operands.at(0));
        if (expected > 1'000'000) continue;
        CHECK(position_of(line).perft(std::stoi(count.name.substr(1))) == expected);
      }
    }
  }
}

TEST_CASE("mate, stalemate, the clock and the counter end a game") {
  CHECK(position_of("k7/2K5/8/R7/8/8/8/8 b - -").ending()->winner == Player::first);
  CHECK(position_of("k7/2Q5/2K5/8/8/8/8/8 b - -").ending()->outcome == Outcome::tie);
  CHECK(!position_of("4k3/8/8/8/8/8/8/3K4 w - - 149 200").ending());
  CHECK(position_of("4k3/8/8/8/8/8/8/3K4 w - - 150 200").ending()->draw_rule ==
        DrawRule::fifty_moves);
  const Position last = position_of("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80").with_plies_left(1);
  CHECK(last.after("Ra8")->ending()->winner == Player::first);
  CHECK(last.after("Ra7")->ending()->by_counter);
}

TEST_CASE("names, FEN and keys lose nothing") {
  Random random(1);
  std::map<Key, Board> seen;
  for (int round = 0; round < 600; ++round) {
    const Board board = random_board(random, round % 20);
    const std::string fen = write_fen(position_of(board));
    CAPTURE(fen);
    CHECK(board_of(fen) == board);
    for (const Move move : legal_moves(board)) {
      std::string uci = square_name(board.real(move.from)) + square_name(board.real(move.to));
      if (move.promotes()) uci += detail::to_lower(letter_of(move.becomes));
      CHECK(*find_move(board, uci) == move);
      CHECK(*find_move(board, san(board, move)) == move);
      Board next = play(board, move);
      const auto check_key = [&] { CHECK(seen.emplace(key_of(next), next).first->second == next); };
      check_key();
      next.en_passant = 0;
      check_key();
      next.castling = 0;
      check_key();
      next.turn = opponent(next.turn);
      check_key();
    }
  }
}

TEST_CASE("moves are read as people write them") {
  const std::string castle = "8/8/8/8/8/8/6R1/k3K2R w K - 0 1";
  for (const char* text : {"O-O#", "0-0", "o-o", "OO", "e1g1", "Kg1"}) {
    CHECK(named(castle, text) == "O-O#");
  }
  for (const char* text : {"Nxf7", "nf7", "Ne5xf7", "e5-f7", "E5F7", "Sxf7!?", "♘:f7"}) {
    CHECK(named(kiwipete, text) == "Nxf7");
  }
  const std::string both = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - -";
  CHECK(named(both, "bxc3") == "bxc3");
  CHECK(named(both, "Bxc3") == "Bxc3");
  CHECK(named(both, "be3") == "Be3");
  CHECK(named(both, "B4") == "b4");
  CHECK(named("4k3/8/8/8/8/2n5/1P6/4K3 w - -", "Bxc3") == "'Bxc3' is not a legal move for White");
  CHECK(named("4k3/8/8/3Pp3/8/8/8/4K3 w - e6", "dxe6e.p.") == "dxe6");

  const std::string queens = "6k1/8/8/8/Q2Q4/8/8/Q3K3 w - -";
  CHECK(named(queens, "a4d1") == "Qa4d1");
  CHECK(named(queens, "a1d1") == "Q1d1");
  CHECK(named(queens, "d4d1") == "Qdd1");
  CHECK(named(queens, "Qad1") == "'Qad1' could be Qa4d1 or Q1d1");
  const std::string pawn = "8/4P3/8/8/8/8/8/k3K3 w - -";
  CHECK(named(pawn, "e7e8n") == "e8=N");
  CHECK(named(pawn, "e8") == "'e8' could be e8=Q, e8=N, e8=R or e8=B");
  CHECK(named(pawn, "e9").starts_with("'e9' is not a chess move"));
}

TEST_CASE("impossible rights are dropped with a warning") {
  const auto check = [](const char* fen, std::size_t moves, std::size_t warnings) {
    CAPTURE(fen);
    CHECK(open_fen(fen)->position.legal_moves().size() == moves);
    CHECK(open_fen(fen)->warnings.size() == warnings);
  };
  check("4k3/8/8/8/8/8/8/3K4 w KQkq - 0 1", 5, 1);
  check("4k3/8/8/3P4/8/8/8/4K3 w - e6 0 1", 6, 1);
  check("4k3/8/8/4p3/8/8/8/4K3 w - e6 0 1", 5, 0);
  check("4k3/8/8/8/8/8/8/4K2R w", 15, 1);
  check("4k3/8/8/8/8/8/8/4K2R w -", 14, 0);
  CHECK(write_fen(*game().start({{"castling", {"Kq"}}})).ends_with(" w Kq - 0 1"));
}

TEST_CASE("a bad position is refused at its place") {
  const auto refusal = [](const char* fen) { return described(open_fen(fen).error()); };
  CHECK(refusal("8/8/8/8/8/8/8/4K3 w - -") == "1:1 Black has no king");
  CHECK(refusal("k6P/8/8/8/8/8/8/4K3 w") == "1:3 a pawn cannot stand on the first or last rank");
  CHECK(refusal("1k5R/8/8/8/8/8/8/4K3 w") == "1:2 Black is in check, but White is to move");
  CHECK(refusal("kK6/8/8/8/8/8/8/8 b") == "1:2 White is in check, but Black is to move");
  CHECK(refusal("k7/8/8/8/8/8/8/K3K3 w").starts_with("1:18 White has a second king"));
  CHECK(refusal("k7/8/8/8/PPPPPPPP/PPPPPPPP/8/K7 w") == "1:30 White has more than 16 pieces");
  CHECK(refusal("k7/7/8/8/8/8/8/K7 w") == "1:5 rank 7 has fewer than 8 squares");
  CHECK(refusal("k8/8/8/8/8/8/8/K7 w") == "1:2 rank 8 has more than 8 squares");
  CHECK(refusal("k7/8/8/8/8/8/K7 w") == "1:16 the board has fewer than 8 ranks");
  CHECK(refusal("k7/8/8/8/8/8/8/K7 x") == "1:19 the side to move is w or b, not 'x'");
  CHECK(refusal("k7/8/8/8/8/8/8/K7 w A -").starts_with("1:21 castling rights are"));
  CHECK(refusal("k7/8/8/8/8/8/8/K7 w - e9").starts_with("1:23 the en passant square is"));
  CHECK(refusal("k7/8/8/8/8/8/8/K7 w - - c0 \"a") == "1:28 this quote is never closed");
  CHECK(refusal("k7/8/8/8/8/8/8/K7").starts_with("1:1 the board does not tell who is to move"));
}

TEST_CASE("EPD operations are a label") {
  const std::string line = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; c0 \"a; b\";";
  CHECK(split_fen(line).position == "6k1/5ppp/8/8/8/8/8/R3K3 w - -");
  CHECK(*read_operations(split_fen(line).label) ==
        std::vector<Operation>{{"bm", {"Ra8#"}}, {"c0", {"a; b"}}});
  CHECK(notation().read_label("bm Ra8# Rb8#;")->best_moves.size() == 2);
  CHECK(notation().read_label("bm #-3;")->mate == -3);
  CHECK(notation().read_label("id \"dm 1\"; dm 4")->mate == 4);
  CHECK(notation().read_label(split_fen("k7/8/8/8/8/8/8/K7 w - - 0 1 -1").label)->score == -1);
}

TEST_CASE("a PGN file gives its main line") {
  const std::string end = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3";
  CHECK(after_file("1.e4 e5 2.Nf3 Nc6") == end);
  CHECK(after_file("My game\n[Event \"a \\\"b\\\" ]\"]\n% c\n1. e4! {( 1-0} 1... e5 $1 ; d5\n"
                   "2. Nf3 +/- (2. f4 (2. d4 {)}) 1-0) 2...Nc6 1/2-1/2 {end}\n") == end);
  CHECK(after_file("[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n1. 0-0 *") ==
        "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
  CHECK(after_file("1. e4 e5\n2. Ke3") == "2:4 'Ke3' is not a legal move for White");
  CHECK(after_file("1. e4 {e5") == "1:7 this comment is never closed");
  CHECK(after_file("1. e4 (1. d4") == "1:7 this variation is never closed");
  CHECK(after_file("1. e4 " + std::string(65, '(')) == "1:71 variations may nest at most 64 deep");
  CHECK(after_file("1. e4 *\n[Event \"b\"]").starts_with("2:1 a second game begins here"));
  CHECK(after_file("1. e4 * e5") == "1:9 only {comments} may follow the game's result");
  CHECK(after_file("[Variant \"Atomic\"]\n1. e4").starts_with("1:11 only standard chess"));
  CHECK(after_file("[Event \"draughts\"]\n1. 11-15 23-19") == "not chess");

  std::string long_game = "1. ";
  for (int round = 0; round < 120; ++round) long_game += "Nf3 Nf6 Ng1 Ng8 ";
  CHECK(after_file(long_game).ends_with("/RNBQKBNR w KQkq - 480 241"));
}

TEST_CASE("a FEN file holds one position") {
  CHECK(after_file("Problem 1\n\n" + kiwipete + "\n# end\n") == kiwipete);
  CHECK(after_file(kiwipete + "\n" + kiwipete).starts_with("2:1 a second game"));
  CHECK(after_file("k7/8/8/8/8/8/8/K7 w - - 0 1 moves a1b1") == "k7/8/8/8/8/8/8/1K6 b - - 1 1");
  CHECK(after_file("XX./OO./... X").starts_with("1:1 this file does not name its game"));
}
