#pragma once

#include <array>
#include <cstdint>

#include "gamesolve/core/score.hpp"
#include "gamesolve/games/chess/bitboard.hpp"

namespace gamesolve::chess {

/// Each of the low four bits stands for one of Board's sets, so a queen is a bishop and a rook.
enum class Piece : std::uint8_t {
  king = 0,
  pawn = 1,
  knight = 2,
  bishop = 4,
  rook = 8,
  queen = 12,
};

/// Squares are those of the Board that it is played on. Castling is the king's move.
struct Move {
  std::uint8_t from;
  std::uint8_t to;
  Piece piece;
  Piece becomes;  ///< the same as `piece`, except in a promotion

  static constexpr Move of(Piece piece, Square from, Square to, Piece becomes) {
    return {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to), piece, becomes};
  }
  static constexpr Move of(Piece piece, Square from, Square to) {
    return of(piece, from, to, piece);
  }
  constexpr bool promotes() const { return piece != becomes; }
  constexpr bool castles() const {
    return piece == Piece::king && (to == from + 2 || to == from - 2);
  }
  bool operator==(const Move&) const = default;
};

/// A position as the side to move sees it: our pawns always move up, so with Black to move the
/// ranks are reversed. One move generator then serves both colours.
struct Board {
  Bitboard ours = 0;
  Bitboard theirs = 0;
  Bitboard pawns = 0;
  Bitboard knights = 0;
  Bitboard diagonal = 0;  ///< bishops and queens
  Bitboard straight = 0;  ///< rooks and queens
  Bitboard castling = 0;  ///< the rooks that may still castle
  std::uint8_t our_king = 0;
  std::uint8_t their_king = 0;
  std::uint8_t en_passant = 0;  ///< where we can legally capture en passant, else 0
  Player turn = Player::first;

  Bitboard occupied() const { return ours | theirs; }
  /// Of an occupied square.
  Piece piece_at(Square square) const {
    return static_cast<Piece>((pawns >> square & 1) | (knights >> square & 1) << 1 |
                              (diagonal >> square & 1) << 2 | (straight >> square & 1) << 3);
  }
  /// Puts a piece on an empty square.
  void put(Piece piece, Square square, bool is_ours) {
    const auto sets = static_cast<Bitboard>(piece);
    (is_ours ? ours : theirs) |= bit(square);
    pawns |= (sets & 1) << square;
    knights |= (sets >> 1 & 1) << square;
    diagonal |= (sets >> 2 & 1) << square;
    straight |= (sets >> 3 & 1) << square;
    if (piece == Piece::king) (is_ours ? our_king : their_king) = static_cast<std::uint8_t>(square);
  }
  void clear(Bitboard squares) {
    ours &= ~squares;
    theirs &= ~squares;
    pawns &= ~squares;
    knights &= ~squares;
    diagonal &= ~squares;
    straight &= ~squares;
    castling &= ~squares;
  }
  /// Turns a square of this board into a square of the real one, and back.
  Square real(Square square) const {
    return turn == Player::first ? square : flipped_square(square);
  }
  bool takes_en_passant(Move move) const {
    return move.piece == Piece::pawn && move.to == en_passant;
  }
  bool captures(Move move) const { return (theirs & bit(move.to)) != 0 || takes_en_passant(move); }
  bool operator==(const Board&) const = default;
};

/// The same pieces with the other side to move.
inline Board passed(const Board& board) {
  return {flipped(board.theirs),
          flipped(board.ours),
          flipped(board.pawns),
          flipped(board.knights),
          flipped(board.diagonal),
          flipped(board.straight),
          flipped(board.castling),
          static_cast<std::uint8_t>(flipped_square(board.their_king)),
          static_cast<std::uint8_t>(flipped_square(board.our_king)),
          0,
          opponent(board.turn)};
}

/// The attacks of one of our pieces.
inline Bitboard attacks_of(Piece piece, Square from, Bitboard occupied) {
  switch (piece) {
    case Piece::king:
      return king_attacks(from);
    case Piece::pawn:
      return attacks_up(bit(from));
    case Piece::knight:
      return knight_attacks(from);
    case Piece::bishop:
      return bishop_attacks(from, occupied);
    case Piece::rook:
      return rook_attacks(from, occupied);
    case Piece::queen:
      break;
  }
  return bishop_attacks(from, occupied) | rook_attacks(from, occupied);
}

/// Their pieces that attack a square, if `occupied` were what blocks the lines.
inline Bitboard their_attackers(const Board& board, Square square, Bitboard occupied) {
  return board.theirs &
         ((attacks_up(bit(square)) & board.pawns) | (knight_attacks(square) & board.knights) |
          (bishop_attacks(square, occupied) & board.diagonal) |
          (rook_attacks(square, occupied) & board.straight) |
          (king_attacks(square) & bit(board.their_king)));
}

inline bool in_check(const Board& board) {
  return their_attackers(board, board.our_king, board.occupied()) != 0;
}

/// False if no legal moves at all let the side with these pieces mate: a bare king; one knight
/// against a bare king; or only bishops on the board, all on one colour.
inline bool can_ever_mate(const Board& board, Bitboard side) {
  if (!several(side)) return false;
  if ((board.pawns | board.straight) != 0) return true;
  if (board.knights != 0) return count(board.occupied()) > 3;
  return (board.diagonal & light_squares) != 0 && (board.diagonal & ~light_squares) != 0;
}

/// Our pawns that could legally capture en passant on `target`.
inline Bitboard en_passant_capturers(const Board& board, Square target) {
  const Bitboard victim = bit(target - 8);
  Bitboard capturers = 0;
  for (const Square from : Squares{attacks_down(bit(target)) & board.pawns & board.ours}) {
    const Bitboard occupied = board.occupied() ^ bit(from) ^ victim ^ bit(target);
    if ((their_attackers(board, board.our_king, occupied) & ~victim) == 0) capturers |= bit(from);
  }
  return capturers;
}

/// The board after a legal move, as the other side sees it.
inline Board play(const Board& before, Move move) {
  Board board = before;
  board.clear(bit(move.from) | bit(move.to));
  board.put(move.becomes, move.to, true);
  if (before.takes_en_passant(move)) board.clear(bit(move.to - 8));
  if (board.castling != 0 && move.piece == Piece::king) {
    board.castling &= ~whole_rank(0);
    if (move.castles()) {
      board.clear(bit(move.to > move.from ? 7 : 0));
      board.put(Piece::rook, (move.from + move.to) / 2, true);
    }
  }
  Board after = passed(board);
  if (move.piece == Piece::pawn && move.to - move.from == 16) {
    const Square crossed = flipped_square(move.from + 8);
    if (en_passant_capturers(after, crossed) != 0) {
      after.en_passant = static_cast<std::uint8_t>(crossed);
    }
  }
  return after;
}

using Key = std::array<std::uint64_t, 4>;

/// The whole position. Three words give each square one of eight codes: empty, six pieces, and one
/// for a rook that may castle or a pawn that may be taken en passant, which their ranks tell apart.
/// The fourth holds White's pieces if he is to move, and else all squares but Black's.
inline Key key_of(const Board& board) {
  const Bitboard kings = bit(board.our_king) | bit(board.their_king);
  const Bitboard marked = board.castling | bit(board.en_passant) >> 8;
  return {board.pawns | board.knights | kings | marked, board.diagonal | board.knights | marked,
          board.straight | kings | marked, board.turn == Player::first ? board.ours : ~board.ours};
}

}  // namespace gamesolve::chess
