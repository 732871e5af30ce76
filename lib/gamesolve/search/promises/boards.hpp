#pragma once

#include "gamesolve/search/promises/game_graph.hpp"

// The promise that read() takes back what write() gives.
namespace gamesolve::detail {

/// Fails unless `back`, which was read from the state's setup, has the same board and turn.
void check_same_board(const GameGraph& graph, const GameGraph::Node& node,
                      const Result<AnyState::Pointer>& back);

/// On about `count` unfinished states. It passes rules that read no board at all, and those that
/// read one back as an equivalent, since neither gives a wrong value.
void check_boards_briefly(GameGraph& graph, int count);

}  // namespace gamesolve::detail
