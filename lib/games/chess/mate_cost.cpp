#include "gamesolve/games/chess/mate_cost.hpp"

#include "gamesolve/games/chess/moves.hpp"

namespace gamesolve::chess {

ProofCost mate_cost(const Board& board, int /*plies*/, bool attacks) {
  const auto others = static_cast<float>(count_other_moves(board, Restraints(board)));
  const auto flights = static_cast<float>(count(king_targets(board, their_attacks(board))));
  if (attacks) return {1, others + flights};
  return {1, others + 3 * flights};
}

}  // namespace gamesolve::chess
