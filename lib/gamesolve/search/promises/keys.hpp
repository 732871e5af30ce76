#pragma once

#include "gamesolve/search/any_hints.hpp"
#include "gamesolve/search/promises/game_graph.hpp"

// States may share a key, as mirror images do, as long as they are worth the same.
namespace gamesolve::detail {

void check_keys(GameGraph& graph);
/// The same for table_key() and banked(), and that they fit `key_bits` and `score_limit`.
void check_table_keys(GameGraph& graph, const AnyHints& hints);

}  // namespace gamesolve::detail
