#pragma once

#include "gamesolve/core/limits.hpp"
#include "gamesolve/core/random.hpp"
#include "gamesolve/search/promises/game_graph.hpp"

namespace gamesolve::detail {

/// Checks on about `count` states that the game takes back what it writes: the board with its
/// options, and each move's name and cells.
void check_round_trips(GameGraph& graph, const Game& game, int count, Random& random,
                       const Limits& limits);

}  // namespace gamesolve::detail
