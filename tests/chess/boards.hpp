#pragma once

#include <string>
#include <vector>

#include "gamesolve/core/random.hpp"
#include "gamesolve/formats/notations/fen.hpp"
#include "gamesolve/games/chess/chess.hpp"
#include "gamesolve/games/chess/rules.hpp"

namespace gamesolve::chess::test {

inline Result<Record> open_fen(const std::string& fen) {
  Setup setup;
  if (const auto done = read_fen({fen, {1, 1}}, setup); !done) return done.error();
  return game().open(setup);
}

inline Position position_of(const std::string& fen) {
  return open_fen(fen)->position;
}

inline Position position_of(const Board& board) {
  Setup setup = Rules::write(board);
  setup.turn = Token{board.turn == Player::first ? "white" : "black"};
  return game().open(setup)->position;
}

inline Board board_of(const std::string& fen) {
  std::vector<Error> warnings;
  return *Rules::read(position_of(fen).setup(), warnings);
}

/// Random men for both sides, then one random move, so that castling and en passant turn up.
inline Board random_board(Random& random, int most_men) {
  constexpr std::array kinds = {Piece::pawn,   Piece::pawn, Piece::pawn, Piece::knight,
                                Piece::bishop, Piece::rook, Piece::queen};
  while (true) {
    Board board;
    const bool at_home = random.below(4) == 0;
    board.put(Piece::king, random.below(64), true);
    board.put(Piece::king, at_home ? 60 : random.below(64), false);
    if (board.our_king == board.their_king) continue;
    if (at_home) board.castling = (bit(56) | bit(63)) & ~board.ours;
    for (const Square rook : Squares{board.castling}) board.put(Piece::rook, rook, false);
    for (int men = random.below(most_men + 1); men > 0; --men) {
      const Piece piece = kinds[random.below(kinds.size())];
      const Square square = piece == Piece::pawn ? 8 + random.below(48) : random.below(64);
      if ((board.occupied() & bit(square)) == 0) board.put(piece, square, random.below(5) < 2);
    }
    if (in_check(passed(board)) || !has_move(board) || count(board.theirs) > 16) continue;
    if (random.below(2) == 0) board.turn = Player::second;
    const Moves moves = legal_moves(board);
    return play(board, moves[random.below(moves.size())]);
  }
}

}  // namespace gamesolve::chess::test
