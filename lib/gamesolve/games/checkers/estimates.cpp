#include "gamesolve/core/embedded.hpp"
#include "gamesolve/games/checkers/evaluation.hpp"
#include "gamesolve/games/checkers/hints.hpp"
#include "gamesolve/learning/weights.hpp"

// The hints of the depth-limited search.
namespace gamesolve::checkers {

GAMESOLVE_EMBEDDED(checkers_evaluation_bin)

Score Hints::evaluate(const Board& board) {
  static const Evaluation& evaluation = detail::weights_in<Evaluation>(checkers_evaluation_bin());
  return evaluation(board);
}

void Hints::rank_moves(const Board& board, RankedMoves<Rules>& moves) {
  for (const Move& move : legal_moves(board)) {
    const bool crowns =
        (only(move.to) & board.crowning_row()) != 0 && (board.kings & only(move.from)) == 0;
    moves.push_back({move, std::popcount(move.captured), move.captured != 0 || crowns});
  }
}

}  // namespace gamesolve::checkers
