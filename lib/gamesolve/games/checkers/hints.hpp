#pragma once

#include "gamesolve/games/checkers/endgames.hpp"
#include "gamesolve/games/checkers/rules.hpp"
#include "gamesolve/search/estimate_hints.hpp"
#include "gamesolve/search/hints.hpp"
#include "gamesolve/search/proof_hints.hpp"

namespace gamesolve::checkers {

/// The rules, with what makes the search fast.
struct Hints : Rules {
  static constexpr int memory_share = 75;
  static constexpr bool uses_proof_numbers = true;
  static constexpr bool proves_any_length = true;

  static EndgameHints endgames() { return {}; }

  static int move_code(const Board& /*board*/, const Move& move) {
    return move.captured == 0 ? move.from * 11 + move.to - move.from + 5
                              : move.from * 16 + static_cast<int>(move.turns % 16);
  }

  static void order(const Board& board, Score target, Children<Board, Move, Moves::capacity>& all);
  static ProofCost proof_cost(const Board& board, Score target);

  static Score evaluate(const Board& board);
  static void rank_moves(const Board& board, RankedMoves<Rules>& moves);
  static bool is_forced(const Board& board) { return board.jumpers() != 0; }
};

}  // namespace gamesolve::checkers
