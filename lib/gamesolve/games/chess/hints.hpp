#pragma once

#include "gamesolve/games/chess/endgames.hpp"
#include "gamesolve/games/chess/rules.hpp"
#include "gamesolve/search/estimate_hints.hpp"
#include "gamesolve/search/hints.hpp"
#include "gamesolve/search/proof_hints.hpp"

namespace gamesolve::chess {

/// What makes a mate search fast. With a target above zero the side to move is the attacker, and
/// else the defender.
struct Hints : Rules {
  using Nodes = ChildrenOf<Rules>;
  static constexpr bool uses_proof_numbers = true;
  static constexpr int memory_share = 25;

  static EndgameHints endgames() { return {}; }

  static Bounds score_range(const Board& board);
  static Bounds bounds(const Board& board, Score /*target*/) { return score_range(board); }
  static Verdict<Move> expand(const Board& board, Score target, Nodes& children);

  static int move_code(const Board& board, Move move);
  static void order(const Board& board, Score target, Nodes& children);
  static ProofCost proof_cost(const Board& board, Score target);

  static Score evaluate(const Board& board);
  static void rank_moves(const Board& board, RankedMoves<Rules>& moves);
  static void tactical_moves(const Board& board, RankedMoves<Rules>& moves);
  static bool is_forced(const Board& board) { return in_check(board); }
  static std::optional<Board> null_move(const Board& board);
};

}  // namespace gamesolve::chess
