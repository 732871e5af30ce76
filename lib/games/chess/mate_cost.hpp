#pragma once

#include "gamesolve/games/chess/board.hpp"
#include "gamesolve/search/proof_hints.hpp"

namespace gamesolve::chess {

/// Guesses what it takes to show that the side to move mates within `plies` if it `attacks`, and
/// else that it survives them.
ProofCost mate_cost(const Board& board, int plies, bool attacks);

}  // namespace gamesolve::chess
