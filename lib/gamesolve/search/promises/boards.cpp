#include "gamesolve/search/promises/boards.hpp"

#include <exception>

#include "gamesolve/core/first_player.hpp"

namespace gamesolve::detail {

using Node = GameGraph::Node;

namespace {

/// A program that only solves from the start may leave write() and read() unwritten.
bool takes_boards(GameGraph& graph) {
  try {
    const AnyState::Pointer& root = graph.root().state;
    const Setup setup = graph.position(root).setup();
    return !setup.rows.empty() && root->read(setup);
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace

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
  if (is_begun_by_o(*graph.variant().info) || !takes_boards(graph)) return;
  for (const Node* node : graph.sample(count, [](const Node& each) { return !each.finished; })) {
    graph.focus_on(*node);
    const Result<AnyState::Pointer> back = node->state->read(graph.position(node->state).setup());
    if (!back || (*back)->key() != node->key) check_same_board(graph, *node, back);
  }
}

}  // namespace gamesolve::detail
