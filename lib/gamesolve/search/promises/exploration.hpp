#pragma once

#include <cstdint>

#include "gamesolve/core/limits.hpp"
#include "gamesolve/core/random.hpp"
#include "gamesolve/search/promises/game_graph.hpp"

namespace gamesolve::detail {

/// Counted in GameGraph::work, so that a run repeats.
struct Exploration {
  std::int64_t work;
  int region;  ///< for each neighbourhood that is searched in full width
};

/// Grows the graph where mistakes show: at the ends of random games, where minimax gives values,
/// and after states that share a key. It stops early once the root is closed.
void explore(GameGraph& graph, Exploration plan, Random& random, const Limits& limits);

}  // namespace gamesolve::detail
