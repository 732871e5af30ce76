#include "gamesolve/search/promises/boards.hpp"

#include "gamesolve/core/first_player.hpp"

namespace gamesolve::detail {

using Node = GameGraph::Node;

void check_same_board(const GameGraph& graph, const Node& node,
                      const Result<AnyState::Pointer>& back) {
  if (!back)
    graph.fail("read", "read() refuses what write() gives: " + back.error().message, {&node});
  if ((*back)->setup().rows != node.state->setup().rows)
    graph.fail("read", "read() takes what write() gives for another board", {&node});
  if ((*back)->turn() != node.turn)
    graph.fail("read", "read() takes what write() gives with the other side to move", {&node});
}

void check_boards_briefly(GameGraph& graph, int count) {
  // Such a position writes X for O, and only its Game exchanges them back.
  if (is_begun_by_o(*graph.variant().info)) return;
  for (const Node* node : graph.sample(count, [](const Node& each) { return !each.finished; })) {
    graph.focus_on(*node);
    const Setup setup = graph.position(node->state).setup();
    const Result<AnyState::Pointer> back = node->state->read(setup);
    if (node->parent == nullptr && (setup.rows.empty() || !back)) return;
    if (!back || (*back)->key() != node->key) check_same_board(graph, *node, back);
  }
}

}  // namespace gamesolve::detail
