#include "gamesolve/search/promises/keys.hpp"

#include <bit>
#include <cstring>
#include <set>

namespace gamesolve::detail {
namespace {

using Node = GameGraph::Node;

bool differ_only_in_turn(const Node& a, const Node& b) {
  if (a.turn == b.turn) return false;
  const Setup board = a.state->setup();
  return !board.rows.empty() && board.rows == b.state->setup().rows;
}

/// Fails if two states have one key, and values that differ by other than their banked parts.
void compare_values(GameGraph& graph, const std::string& member,
                    const std::function<AnyHints::TableKey(const Node&)>& key_of) {
  struct Extremes {
    Bounds rest;
    const Node* best;
    const Node* worst;
  };
  std::unordered_map<std::string, Extremes> by_key;
  for (const Node& node : graph.nodes()) {
    if (!graph.is_valued(node)) continue;
    graph.focus_on(node);
    auto [key, banked] = key_of(node);
    const Bounds rest{node.value.lower - banked, node.value.upper - banked};
    Extremes& seen = by_key.try_emplace(std::move(key), Extremes{rest, &node, &node}).first->second;
    if (rest.lower > seen.rest.lower) seen.best = &node;
    if (rest.upper < seen.rest.upper) seen.worst = &node;
    seen.rest = seen.rest & rest;
    if (seen.rest.lower <= seen.rest.upper) continue;

    std::string sentence =
        member +
        (differ_only_in_turn(*seen.best, *seen.worst) ? "() leaves out the turn: it" : "()") +
        " is the same for two positions, but to the side to move the first is worth " +
        graph.at_least(seen.best->value) + " and the second " + graph.at_most(seen.worst->value);
    const std::array parts = {key_of(*seen.best).banked, key_of(*seen.worst).banked};
    if (parts[0] != 0 || parts[1] != 0) {
      sentence += ", of which banked() accounts for " + std::to_string(parts[0]) + " and " +
                  std::to_string(parts[1]);
    }
    graph.fail(member, sentence, {seen.best, seen.worst});
  }
}

std::set<std::string_view> next_keys(GameGraph& graph, Node& node) {
  graph.expand(node);
  std::set<std::string_view> keys;
  for (const GameGraph::Edge& edge : node.edges) {
    if (!edge.to->finished) keys.insert(edge.to->key);
  }
  return keys;
}

/// Finds a missing turn far from the end too. The key of an impartial game needs none, but there
/// both sides' moves lead to the same keys.
void compare_turns(GameGraph& graph) {
  constexpr int most_compared = 16;
  const auto is_open = [](const Node& node) {
    return node.twin != nullptr && node.twin->turn != node.turn &&
           !(node.value.exact() && node.twin->value.exact());
  };
  for (Node* node : graph.sample(most_compared, is_open)) {
    if (!differ_only_in_turn(*node, *node->twin)) continue;
    if (next_keys(graph, *node) == next_keys(graph, *node->twin)) continue;
    graph.fail("key",
               "key() leaves out the turn: it is the same for one board with either side to move, "
               "though their moves differ",
               {node->twin, node});
  }
}

void check_packing(GameGraph& graph, const AnyHints& hints, AnyHints::Packing packing) {
  for (const Node& node : graph.nodes()) {
    if (node.finished) continue;
    graph.focus_on(node);
    const auto [key, banked] = hints.table_key(*node.state);
    std::uint64_t word = 0;
    std::memcpy(&word, key.data(), std::min(key.size(), sizeof word));
    if (const int bits = static_cast<int>(std::bit_width(word)); bits > packing.key_bits) {
      graph.fail("key_bits",
                 "key_bits is " + std::to_string(packing.key_bits) + ", but this key has " +
                     std::to_string(bits) + " bits",
                 {&node});
    }
    const Score rest = node.value.lower - banked;
    if (node.value.exact() && std::abs(rest) > packing.score_limit) {
      graph.fail("score_limit",
                 "score_limit is " + std::to_string(packing.score_limit) +
                     ", but the table must hold " + std::to_string(rest) + " for this position",
                 {&node});
    }
  }
}

bool banks_on_key(const GameGraph& graph) {
  return graph.has_hint("banked") && !graph.has_hint("table_key");
}

}  // namespace

void check_keys(GameGraph& graph) {
  if (banks_on_key(graph)) return;
  compare_values(graph, "key", [](const Node& node) { return AnyHints::TableKey{node.key}; });
  compare_turns(graph);
}

void check_table_keys(GameGraph& graph, const AnyHints& hints) {
  if (graph.has_hint("banked") || graph.has_hint("table_key")) {
    compare_values(graph, banks_on_key(graph) ? "key" : "table_key",
                   [&](const Node& node) { return hints.table_key(*node.state); });
  }
  if (const auto packing = hints.packing()) check_packing(graph, hints, *packing);
}

}  // namespace gamesolve::detail
