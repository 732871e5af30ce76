#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/games/chess/moves.hpp"
#include "gamesolve/games/chess/table_index.hpp"
#include "gamesolve/search/endgame_hints.hpp"

namespace gamesolve::chess {

/// Goes from indices to boards and to earlier indices, for one class.
class Walker {
 public:
  Walker(const TableIndex& own, const TableIndex& twin, bool pawns_stay)
      : own_(own), twin_(twin), pawns_stay_(pawns_stay) {}

  /// White is to move.
  std::optional<Board> state_at(std::size_t index) const {
    return own_.board_of(own_.placement_at(index));
  }

  /// A move back that leaves the other king in check gives an unused index, which is allowed.
  template <class Visit>
  void predecessors(std::size_t index, Visit visit) const {
    const Placement now = own_.placement_at(index);
    const Placement passed = own_.passed(now);
    Bitboard occupied = bit(passed.our_king) | bit(passed.their_king);
    for (int slot = 0; slot < twin_.others; ++slot) occupied |= bit(passed.squares[slot]);
    const auto offer = [&](Placement before) {
      visit(twin_.index_of(before));
      // The mover may have had a capture en passant, and declined it.
      if (twin_.has_en_passant() && rank_of(before.squares[1]) == 4) {
        before.en_passant = true;
        visit(twin_.index_of(before));
      }
    };

    for (int slot = 0; slot < twin_.ours; ++slot) {
      const Square to = passed.squares[slot];
      const Piece piece = twin_.pieces[slot];
      if (piece == Piece::pawn && pawns_stay_) continue;
      const Bitboard origins = piece == Piece::pawn ? pawn_origins(now, to, ~occupied)
                                                    : attacks_of(piece, to, occupied) & ~occupied;
      Placement before = passed;
      for (const Square from : Squares{origins}) {
        before.squares[slot] = from;
        offer(before);
      }
    }
    if (now.en_passant) return;

    const bool unfolded = own_.is_unfolded(now);
    const Bitboard barred = occupied | king_attacks(passed.their_king);
    Placement before = passed;
    for (const Square from : Squares{king_attacks(passed.our_king) & ~barred}) {
      before.our_king = from;
      // Where an index stands for a position and its reflection on one side of the move only, the
      // move must still be reported once for each index that makes it.
      if (unfolded && twin_.reflects(before)) continue;
      offer(before);
      if (!unfolded && twin_.is_unfolded(before)) offer(reflected(before));
    }
  }

 private:
  Bitboard pawn_origins(const Placement& now, Square to, Bitboard empty) const {
    const Bitboard single = bit(to) >> 8 & empty & ~whole_rank(0);
    const Bitboard twice = (single & whole_rank(2)) >> 8 & empty;
    if (now.en_passant) return twice;
    if (twice == 0 || !own_.has_en_passant()) return single | twice;
    Placement capturable = now;
    capturable.en_passant = true;
    return own_.board_of(capturable) ? single : single | twice;
  }

  TableIndex own_;
  TableIndex twin_;
  bool pawns_stay_;
};

/// The hints of endgame_hints.hpp. A class's number has four digits: our two pieces besides the
/// king, stronger first, and then theirs.
class EndgameHints {
 public:
  static constexpr int version = 1;
  static constexpr int base = 6;
  static constexpr int material_limit = base * base * base * base;
  static constexpr int usual_pieces = 4;
  /// The piece that each digit stands for; 0 is none.
  static constexpr std::array<Piece, base> kinds = {Piece::king,   Piece::pawn, Piece::knight,
                                                    Piece::bishop, Piece::rook, Piece::queen};

  static constexpr int side_of(int one, int other) {
    return std::max(one, other) * base + std::min(one, other);
  }

  static std::string name() { return "chess"; }
  static std::vector<Material> materials();
  static std::optional<Material> material(const Board& board) {
    if (count(board.occupied()) > usual_pieces || board.castling != 0) return std::nullopt;
    return side_on(board, board.ours ^ bit(board.our_king)) * base * base +
           side_on(board, board.theirs ^ bit(board.their_king));
  }
  /// `KQvKR`
  static std::string material_name(Material material);
  static int pieces(Material material) { return 2 + indices[material].others; }
  static Material twin(Material material) {
    return material % (base * base) * (base * base) + material / (base * base);
  }
  static std::vector<Material> exits(Material material);
  static std::size_t size(Material material) { return indices[material].size(); }
  static std::size_t index(Material material, const Board& board) {
    return indices[material].index_of(indices[material].placement_of(board));
  }
  static Walker walker(Material material, bool zeroing = false) {
    return {indices[material], indices[twin(material)], zeroing};
  }

  template <class Visit>
  static int split_moves(const Board& board, Visit visit, bool zeroing = false) {
    int quiet = 0;
    const auto exit = [&](Move move) {
      visit(play(board, move));
      return false;
    };
    const auto piece_moves = [&](Piece piece, Square from, Bitboard targets) {
      // The only pawn's move to come this way is a capture en passant.
      const Bitboard captures = piece == Piece::pawn ? targets : targets & board.theirs;
      quiet += count(targets ^ captures);
      for (const Square to : Squares{captures}) exit(Move::of(piece, from, to));
      return false;
    };
    const auto pawn_moves = [&](int step, Bitboard targets) {
      const Bitboard leaving = zeroing ? targets : targets & (board.theirs | whole_rank(7));
      quiet += count(targets ^ leaving);
      return any_pawn_move(step, leaving, exit);
    };
    piece_moves(Piece::king, board.our_king, king_targets(board, their_attacks(board)));
    any_move_sets(board, Restraints(board), piece_moves, pawn_moves);
    return quiet;
  }

 private:
  static const std::array<TableIndex, material_limit> indices;

  static int side_on(const Board& board, Bitboard pieces) {
    constexpr std::array<std::uint8_t, 13> digits = {0, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 5};
    int side = 0;
    for (const Square square : Squares{pieces}) {
      side = side_of(side / base, digits[static_cast<int>(board.piece_at(square))]);
    }
    return side;
  }
};

}  // namespace gamesolve::chess
