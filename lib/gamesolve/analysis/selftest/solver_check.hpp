#pragma once

#include "gamesolve/core/random.hpp"
#include "gamesolve/search/promises/game_graph.hpp"
#include "gamesolve/search/solver.hpp"

namespace gamesolve::detail {

/// Holds whole searches, with every hint at work, to minimax on about `count` states. Gives the
/// number that both valued exactly.
Result<int> check_solver(GameGraph& graph, SolverOptions options, int count, Random& random,
                         const Limits& limits);

}  // namespace gamesolve::detail
