#pragma once

#include <cstdlib>
#include <string_view>

#include "gamesolve/games/chess/moves.hpp"
#include "gamesolve/learning/linear_evaluation.hpp"

namespace gamesolve::chess {

/// The features of the evaluation. Where a kind of piece indexes one, the order is pawn, knight,
/// bishop, rook, queen, king.
struct Terms {
  enum : int {
    material = 0,
    placement = material + 6,  ///< by kind and square, with the files mirrored
    mobility = placement + 6 * 32,
    trapped = mobility + 6,
    king_pressure = trapped + 6,
    king_attackers = king_pressure + 6,  ///< by their number
    passed_pawn = king_attackers + 5,    ///< by rank
    blocked_passer = passed_pawn + 8,
    passer_escort = blocked_passer + 8,  ///< the distance of our king, times the pawn's advance
    passer_chaser,
    isolated_pawn,
    doubled_pawn,
    supported_pawn,
    pawn_phalanx,
    bishop_pair,
    rook_open_file,
    rook_half_open_file,
    king_shield,
    king_open_file,
    may_castle,
    king_hunt,
    threat,  ///< by the side to move, then by the other
    tempo = threat + 2,
    total,
  };
};

struct Evaluation : learning::LinearEvaluation<Terms::total> {
  static constexpr std::string_view format = "chess evaluation 1";

  template <class Add>
  static int describe(const Board& board, Add add) {
    describe_side(board, 0, add);
    describe_side(passed(board), 1, [&](int feature, int number) { add(feature, -number); });
    add(Terms::tempo, 1);
    const int force = count(board.knights | board.diagonal) + 2 * count(board.straight) +
                      count(board.diagonal & board.straight);
    return std::min(force, 24) * learning::opening_phase / 24;
  }

  Score operator()(const Board& board) const {
    const int sum = value([&](auto add) { return describe(board, add); });
    // Without pawns, a lead of a minor piece seldom wins.
    const Bitboard ahead = sum > 0 ? board.ours : board.theirs;
    const int lead = minors_worth(board, ahead) - minors_worth(board, board.occupied() ^ ahead);
    return (board.pawns & ahead) == 0 && lead <= 3 ? sum / 8 : sum;
  }

 private:
  static int minors_worth(const Board& board, Bitboard side) {
    return 3 * count((board.knights | board.diagonal) & side) + 5 * count(board.straight & side);
  }
  static int distance(Square a, Square b) {
    return std::max(std::abs(file_of(a) - file_of(b)), std::abs(rank_of(a) - rank_of(b)));
  }
  static Bitboard below(Bitboard squares) {
    for (const int shift : {8, 16, 32}) squares |= squares >> shift;
    return squares >> 8;
  }
  static Bitboard beside(Bitboard squares) {
    return (squares & ~file_a) >> 1 | (squares & ~file_h) << 1;
  }
  static int placement_of(int kind, Square square) {
    return Terms::placement + kind * 32 + rank_of(square) * 4 +
           std::min(file_of(square), 7 - file_of(square));
  }

  template <class Add>
  static void describe_pawns(const Board& board, Add add) {
    const Bitboard pawns = board.pawns & board.ours;
    const Bitboard front = below(board.pawns & board.theirs);
    for (const Square square : Squares{pawns}) {
      add(placement_of(0, square), 1);
      if ((beside(file_a << file_of(square)) & pawns) == 0) add(Terms::isolated_pawn, 1);
    }
    for (const Square square : Squares{pawns & ~(front | beside(front) | below(pawns))}) {
      const int rank = rank_of(square);
      add(Terms::passed_pawn + rank, 1);
      if ((board.occupied() & bit(square + 8)) != 0) add(Terms::blocked_passer + rank, 1);
      add(Terms::passer_escort, rank / 2 * (distance(board.our_king, square + 8) - 3) / 2);
      add(Terms::passer_chaser, rank / 2 * (distance(board.their_king, square + 8) - 3) / 2);
    }
    add(Terms::material, count(pawns));
    add(Terms::doubled_pawn, count(pawns & below(pawns)));
    add(Terms::supported_pawn, count(pawns & attacks_up(pawns)));
    add(Terms::pawn_phalanx, count(pawns & beside(pawns) & ~whole_rank(1)));
  }

  template <class Add>
  static void describe_side(const Board& board, int waits, Add add) {
    describe_pawns(board, add);
    const Bitboard pawns = board.pawns & board.ours;
    const Bitboard safe = ~(board.ours & board.pawns) & ~attacks_down(board.pawns & board.theirs);
    const Bitboard zone = king_attacks(board.their_king) | king_attacks(board.their_king) >> 8;
    const Bitboard queens = board.diagonal & board.straight;
    int attackers = 0;
    int threats = count(attacks_up(pawns) & board.theirs & ~board.pawns);
    const auto describe_pieces = [&](int kind, Piece piece, Bitboard pieces, Bitboard prey,
                                     int usual) {
      for (const Square square : Squares{pieces & board.ours}) {
        const Bitboard attacks = attacks_of(piece, square, board.occupied());
        const int moves = count(attacks & safe);
        add(Terms::material + kind, 1);
        add(placement_of(kind, square), 1);
        add(Terms::mobility + kind, moves - usual);
        add(Terms::trapped + kind, int{2 * moves < usual});
        add(Terms::king_pressure + kind, count(attacks & zone));
        attackers += int{(attacks & zone) != 0};
        threats += count(attacks & prey & board.theirs);
        if (piece != Piece::rook || (pawns & file_a << file_of(square)) != 0) continue;
        add((board.pawns & file_a << file_of(square)) == 0 ? Terms::rook_open_file
                                                           : Terms::rook_half_open_file,
            1);
      }
    };
    describe_pieces(1, Piece::knight, board.knights, board.straight, 4);
    describe_pieces(2, Piece::bishop, board.diagonal & ~queens, board.straight, 6);
    describe_pieces(3, Piece::rook, board.straight & ~queens, queens, 6);
    describe_pieces(4, Piece::queen, queens, 0, 12);
    if ((queens & board.ours) != 0) add(Terms::king_attackers + std::min(attackers, 4), 1);
    add(Terms::threat + waits, threats);
    add(Terms::bishop_pair, int{several(board.diagonal & ~queens & board.ours)});

    const Bitboard near = (bit(board.our_king) | beside(bit(board.our_king))) << 8;
    add(placement_of(5, board.our_king), 1);
    add(Terms::king_shield, count((near | near << 8) & pawns));
    add(Terms::king_open_file, count(near & ~(pawns | below(pawns))));
    add(Terms::may_castle, int{(board.castling & board.ours) != 0});
    if (!several(board.theirs))
      add(Terms::king_hunt, 7 - distance(board.our_king, board.their_king));
  }
};

}  // namespace gamesolve::chess
