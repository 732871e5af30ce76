#pragma once

#include "gamesolve/core/limits.hpp"
#include "gamesolve/search/any_hints.hpp"
#include "gamesolve/search/promises/game_graph.hpp"

namespace gamesolve::detail {

/// Holds the hints that state facts to minimax, on about `count` states: score_range(), bounds(),
/// candidates(), expand() and finish().
void check_claims(GameGraph& graph, const AnyHints& hints, int count, const Limits& limits);

}  // namespace gamesolve::detail
