#pragma once

#include "gamesolve/core/fixed_list.hpp"
#include "gamesolve/games/chess/board.hpp"

// Legal moves, found without playing them: checks and pins narrow each piece's targets.
namespace gamesolve::chess {

/// A game can reach 218 moves. Composed positions, with at most 16 men a side, are held to the
/// plain bound of 15 queens with 27 moves each and a king.
using Moves = FixedList<Move, 15 * 27 + 8>;

/// What the sliders among `enemies` do to a king.
struct Lines {
  Bitboard checkers = 0;
  Bitboard blockers = 0;  ///< pieces of either side that stand alone between a slider and the king
};

inline Lines lines_to(const Board& board, Square king, Bitboard enemies) {
  Lines lines;
  const Bitboard aligned =
      (geometry.bishop[king] & board.diagonal) | (geometry.rook[king] & board.straight);
  for (const Square slider : Squares{aligned & enemies}) {
    const Bitboard blockers = between(king, slider) & board.occupied();
    lines.checkers |= blockers == 0 ? bit(slider) : 0;
    lines.blockers |= several(blockers) ? 0 : blockers;
  }
  return lines;
}

/// What our king's safety asks of our other pieces.
struct Restraints {
  Bitboard checkers;
  Bitboard pinned;
  Bitboard targets;  ///< where they may land

  explicit Restraints(const Board& board) {
    const Square king = board.our_king;
    const Lines lines = lines_to(board, king, board.theirs);
    checkers = lines.checkers | (board.theirs & ((attacks_up(bit(king)) & board.pawns) |
                                                 (knight_attacks(king) & board.knights)));
    pinned = lines.blockers & board.ours;
    targets = checkers == 0       ? ~board.ours
              : several(checkers) ? 0
                                  : checkers | between(king, first_of(checkers));
  }
  /// Where a piece other than the king may land.
  Bitboard targets_from(const Board& board, Square from) const {
    return (pinned & bit(from)) != 0 ? targets & ray(board.our_king, from) : targets;
  }
};

/// The squares that they attack, also through our king, who cannot hide behind himself.
inline Bitboard their_attacks(const Board& board) {
  const Bitboard occupied = board.occupied() ^ bit(board.our_king);
  Bitboard attacked = attacks_down(board.pawns & board.theirs) | king_attacks(board.their_king);
  for (const Square from : Squares{board.knights & board.theirs}) attacked |= knight_attacks(from);
  for (const Square from : Squares{board.diagonal & board.theirs}) {
    attacked |= bishop_attacks(from, occupied);
  }
  for (const Square from : Squares{board.straight & board.theirs}) {
    attacked |= rook_attacks(from, occupied);
  }
  return attacked;
}

/// Where our king may go, castling included.
inline Bitboard king_targets(const Board& board, Bitboard attacked) {
  Bitboard targets = king_attacks(board.our_king) & ~board.ours & ~attacked;
  if ((board.castling & board.ours) != 0) {
    const auto may_castle = [&](Square rook, Bitboard empty, Bitboard safe) {
      return (board.castling & bit(rook)) != 0 && (board.occupied() & empty) == 0 &&
             (attacked & safe) == 0;
    };
    if (may_castle(7, 0b0110'0000, 0b0111'0000)) targets |= bit(6);
    if (may_castle(0, 0b0000'1110, 0b0001'1100)) targets |= bit(2);
  }
  return targets;
}

/// Calls `visit(step, targets)` for each way that some pawns move; they come from `to - step`.
template <class Visit>
bool any_pawn_steps(const Board& board, Bitboard pawns, Bitboard targets, Visit visit) {
  const Bitboard empty = ~board.occupied();
  const Bitboard advanced = pawns << 8 & empty;
  return visit(7, (pawns & ~file_a) << 7 & board.theirs & targets) ||
         visit(9, (pawns & ~file_h) << 9 & board.theirs & targets) ||
         visit(8, advanced & targets) ||
         visit(16, (advanced & whole_rank(2)) << 8 & empty & targets);
}

/// Hands over the legal moves of all but the king in sets, until a call returns true:
/// `pieces(piece, from, targets)` and `pawns(step, targets)`.
template <class Pieces, class Pawns>
bool any_move_sets(const Board& board, const Restraints& restraints, Pieces pieces, Pawns pawns) {
  const Bitboard occupied = board.occupied();
  for (const Square from : Squares{board.knights & board.ours & ~restraints.pinned}) {
    if (pieces(Piece::knight, from, knight_attacks(from) & restraints.targets)) return true;
  }
  for (const Square from : Squares{board.diagonal & board.ours}) {
    const Piece piece = (board.straight & bit(from)) != 0 ? Piece::queen : Piece::bishop;
    const Bitboard targets = bishop_attacks(from, occupied) & restraints.targets_from(board, from);
    if (pieces(piece, from, targets)) return true;
  }
  for (const Square from : Squares{board.straight & board.ours}) {
    const Piece piece = (board.diagonal & bit(from)) != 0 ? Piece::queen : Piece::rook;
    const Bitboard targets = rook_attacks(from, occupied) & restraints.targets_from(board, from);
    if (pieces(piece, from, targets)) return true;
  }
  const Bitboard our_pawns = board.pawns & board.ours;
  if (any_pawn_steps(board, our_pawns & ~restraints.pinned, restraints.targets, pawns)) return true;
  for (const Square from : Squares{our_pawns & restraints.pinned}) {
    if (any_pawn_steps(board, bit(from), restraints.targets_from(board, from), pawns)) return true;
  }
  if (board.en_passant != 0) {
    for (const Square from : Squares{en_passant_capturers(board, board.en_passant)}) {
      if (pieces(Piece::pawn, from, bit(board.en_passant))) return true;
    }
  }
  return false;
}

/// Calls `visit(move)` for the moves of a set of pawns until it returns true.
template <class Visit>
bool any_pawn_move(int step, Bitboard targets, Visit visit) {
  for (const Square to : Squares{targets & whole_rank(7)}) {
    for (const Piece piece : {Piece::queen, Piece::knight, Piece::rook, Piece::bishop}) {
      if (visit(Move::of(Piece::pawn, to - step, to, piece))) return true;
    }
  }
  for (const Square to : Squares{targets & ~whole_rank(7)}) {
    if (visit(Move::of(Piece::pawn, to - step, to))) return true;
  }
  return false;
}

/// Calls `visit(move)` for each legal move, the king's first, until it returns true.
template <class Visit>
bool any_move(const Board& board, Visit visit) {
  const auto pieces = [&](Piece piece, Square from, Bitboard targets) {
    for (const Square to : Squares{targets}) {
      if (visit(Move::of(piece, from, to))) return true;
    }
    return false;
  };
  const auto pawns = [&](int step, Bitboard targets) {
    return any_pawn_move(step, targets, visit);
  };
  return pieces(Piece::king, board.our_king, king_targets(board, their_attacks(board))) ||
         any_move_sets(board, Restraints(board), pieces, pawns);
}

inline Moves legal_moves(const Board& board) {
  Moves moves;
  any_move(board, [&](Move move) {
    moves.push_back(move);
    return false;
  });
  return moves;
}

/// The number of legal moves of all but the king.
inline int count_other_moves(const Board& board, const Restraints& restraints) {
  int total = 0;
  any_move_sets(
      board, restraints,
      [&](Piece, Square, Bitboard targets) {
        total += count(targets);
        return false;
      },
      [&](int, Bitboard targets) {
        total += count(targets) + 3 * count(targets & whole_rank(7));
        return false;
      });
  return total;
}

inline bool has_move(const Board& board) {
  const auto pieces = [](Piece, Square, Bitboard targets) { return targets != 0; };
  const auto pawns = [](int, Bitboard targets) { return targets != 0; };
  return any_move_sets(board, Restraints(board), pieces, pawns) ||
         king_targets(board, their_attacks(board)) != 0;
}

}  // namespace gamesolve::chess
