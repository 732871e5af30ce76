#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "gamesolve/games/chess/board.hpp"

// An endgame table's index has three digits: the pair of kings, and a square for each other piece.
// Positions that are mirror images share an index. With pawns, the board is turned until our king
// is on files a to d, which leaves 1806 pairs. Without, until he is in the triangle a1-d1-d4 and,
// if on its diagonal, the other king is not above it: 462 pairs. With both kings on that diagonal
// a position and its reflection in it keep an index each; such a pair is called unfolded.
namespace gamesolve::chess {

/// Where a class's pieces stand, in the order of TableIndex::pieces.
struct Placement {
  Square our_king = 0;
  Square their_king = 0;
  std::array<Square, 2> squares{};
  bool en_passant = false;  ///< their pawn may be taken so
};

/// Reflected in the diagonal a1-h8.
constexpr Square reflected(Square square) {
  return file_of(square) * 8 + rank_of(square);
}
constexpr Placement reflected(const Placement& placement) {
  return {reflected(placement.our_king),
          reflected(placement.their_king),
          {reflected(placement.squares[0]), reflected(placement.squares[1])}};
}

struct KingPairs {
  struct Pair {
    std::uint16_t number = 0;
    std::uint8_t mirror = 0;  ///< the bits of a square to flip, before any reflection
    bool reflects = false;

    constexpr Square image_of(Square square) const {
      return reflects ? reflected(square ^ mirror) : square ^ mirror;
    }
  };

  std::array<std::array<Pair, 64>, 64> by_squares{};  ///< ours, then theirs
  std::array<std::array<std::uint8_t, 2>, 1806> by_number{};
  int count = 0;
};
/// Without pawns, and with.
extern const std::array<KingPairs, 2> king_pairs;

/// The index of one class.
struct TableIndex {
  std::array<Piece, 2> pieces{};  ///< besides the kings: ours, then theirs
  int ours = 0;                   ///< how many of those are ours
  int others = 0;                 ///< how many there are

  constexpr bool has_pawns() const { return pieces[0] == Piece::pawn || pieces[1] == Piece::pawn; }
  constexpr bool has_en_passant() const {
    return ours == 1 && pieces[0] == Piece::pawn && pieces[1] == Piece::pawn;
  }
  /// Two alike are written higher square first.
  constexpr bool has_two_alike() const {
    return others == 2 && ours != 1 && pieces[0] == pieces[1];
  }
  const KingPairs& kings() const { return king_pairs[has_pawns()]; }
  /// Each piece has six bits. A pawn that may be taken en passant is written on the last rank.
  std::size_t size() const { return static_cast<std::size_t>(kings().count) << 6 * others; }

  bool reflects(const Placement& placement) const {
    return kings().by_squares[placement.our_king][placement.their_king].reflects;
  }
  bool is_unfolded(const Placement& placement) const {
    const Bitboard both = bit(placement.our_king) | bit(placement.their_king);
    return !has_pawns() &&
           ((both & ~0x8040201008040201U) == 0 || (both & ~0x0102040810204080U) == 0);
  }

  std::size_t index_of(const Placement& placement) const {
    const KingPairs::Pair pair = kings().by_squares[placement.our_king][placement.their_king];
    Square first = pair.image_of(placement.squares[0]);
    Square second = pair.image_of(placement.squares[1]) | (placement.en_passant ? 56 : 0);
    if (has_two_alike() && first < second) std::swap(first, second);
    return static_cast<std::size_t>(pair.number << 12 | first << 6 | second) >> 6 * (2 - others);
  }

  Placement placement_at(std::size_t index) const {
    const auto digits = static_cast<int>(index << 6 * (2 - others));
    const auto [our_king, their_king] = kings().by_number[digits >> 12];
    Placement placement{our_king, their_king, {digits >> 6 & 63, digits & 63}};
    if (has_en_passant() && rank_of(placement.squares[1]) == 7) {
      placement.en_passant = true;
      placement.squares[1] -= 24;
    }
    return placement;
  }

  Placement placement_of(const Board& board) const {
    Placement placement{board.our_king, board.their_king, {}, board.en_passant != 0};
    const Bitboard rest = board.occupied() ^ bit(board.our_king) ^ bit(board.their_king);
    if (others > 0) placement.squares[0] = first_of(rest);
    if (others < 2) return placement;
    const Square low = placement.squares[0];
    placement.squares[1] = first_of(rest ^ bit(low));
    const bool in_order =
        ours == 1 ? (board.ours & bit(low)) != 0 : board.piece_at(low) == pieces[0];
    if (!in_order) std::swap(placement.squares[0], placement.squares[1]);
    return placement;
  }

  /// The same pieces with the other side to move, in the twin class's order.
  Placement passed(const Placement& placement) const {
    Placement next{flipped_square(placement.their_king),
                   flipped_square(placement.our_king),
                   {flipped_square(placement.squares[0]), flipped_square(placement.squares[1])}};
    if (ours == 1 && others == 2) std::swap(next.squares[0], next.squares[1]);
    return next;
  }

  /// Nothing if it is no legal position, or not the way that index_of writes it.
  std::optional<Board> board_of(const Placement& placement) const {
    if (has_two_alike() && placement.squares[0] < placement.squares[1]) return std::nullopt;
    Board board;
    board.put(Piece::king, placement.our_king, true);
    board.put(Piece::king, placement.their_king, false);
    for (int slot = 0; slot < others; ++slot) {
      if ((board.occupied() & bit(placement.squares[slot])) != 0) return std::nullopt;
      board.put(pieces[slot], placement.squares[slot], slot < ours);
    }
    if ((board.pawns & (whole_rank(0) | whole_rank(7))) != 0) return std::nullopt;
    for (int slot = 0; slot < ours; ++slot) {
      const Bitboard attacks = attacks_of(pieces[slot], placement.squares[slot], board.occupied());
      if ((attacks & bit(board.their_king)) != 0) return std::nullopt;
    }
    if (placement.en_passant) {
      const Square crossed = placement.squares[1] + 8;
      if ((board.occupied() & bit(crossed)) != 0 || en_passant_capturers(board, crossed) == 0) {
        return std::nullopt;
      }
      board.en_passant = static_cast<std::uint8_t>(crossed);
    }
    return board;
  }
};

}  // namespace gamesolve::chess
