#include "gamesolve/core/embedded.hpp"
#include "gamesolve/games/chess/evaluation.hpp"
#include "gamesolve/games/chess/hints.hpp"
#include "gamesolve/learning/weights.hpp"

// The hints of the depth-limited search.
namespace gamesolve::chess {
namespace {

/// In pawns. The king's is low, since he takes only what is undefended.
int worth(Piece piece) {
  constexpr std::array<int, 13> worths = {1, 1, 3, 0, 3, 0, 0, 0, 5, 0, 0, 0, 9};
  return worths[static_cast<int>(piece)];
}

/// Most valuable victim, least valuable attacker. A capture that gives up more than it takes is
/// not tactical.
RankedMove<Move> ranked_capture(const Board& board, Move move) {
  const int victim = (board.theirs & bit(move.to)) != 0 ? worth(board.piece_at(move.to))
                                                        : int{board.takes_en_passant(move)};
  const int gain = victim + worth(move.becomes) - worth(move.piece);
  const bool loses = worth(move.piece) > gain &&
                     their_attackers(board, move.to, board.occupied() ^ bit(move.from)) != 0;
  const bool is_tactical = !loses && (!move.promotes() || move.becomes == Piece::queen);
  return {move, 16 * gain - worth(move.piece), is_tactical};
}

}  // namespace

GAMESOLVE_EMBEDDED(chess_evaluation_bin)

Score Hints::evaluate(const Board& board) {
  static const Evaluation& evaluation = detail::weights_in<Evaluation>(chess_evaluation_bin());
  return evaluation(board);
}

void Hints::rank_moves(const Board& board, RankedMoves<Rules>& moves) {
  const Bitboard guarded = attacks_down(board.pawns & board.theirs);
  any_move(board, [&](Move move) {
    if (board.captures(move) || move.promotes()) {
      moves.push_back(ranked_capture(board, move));
    } else {
      const int flight = int{(guarded & bit(move.from)) != 0} - int{(guarded & bit(move.to)) != 0};
      moves.push_back({move, 60 * flight * (worth(move.piece) - 1)});
    }
    return false;
  });
}

void Hints::tactical_moves(const Board& board, RankedMoves<Rules>& moves) {
  const auto offer = [&](Move move) {
    if (const RankedMove<Move> ranked = ranked_capture(board, move); ranked.is_tactical)
      moves.push_back(ranked);
    return false;
  };
  for (const Square to : Squares{king_attacks(board.our_king) & board.theirs}) {
    if (their_attackers(board, to, board.occupied() ^ bit(board.our_king)) == 0)
      offer(Move::of(Piece::king, board.our_king, to));
  }
  any_move_sets(
      board, Restraints(board),
      [&](Piece piece, Square from, Bitboard targets) {
        for (const Square to : Squares{targets & board.theirs}) offer(Move::of(piece, from, to));
        return false;
      },
      [&](int step, Bitboard targets) {
        return any_pawn_move(step, targets & (board.theirs | whole_rank(7)), offer);
      });
}

std::optional<Board> Hints::null_move(const Board& board) {
  // With only pawns, zugzwang is common.
  if (!several(board.ours & ~board.pawns)) return std::nullopt;
  return passed(board);
}

}  // namespace gamesolve::chess
