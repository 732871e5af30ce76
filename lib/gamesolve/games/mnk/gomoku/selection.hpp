#pragma once

#include <algorithm>
#include <bit>

#include "gamesolve/games/mnk/gomoku/graph.hpp"

// Which move of an open node to search next, and for how long. Costs are guesses, so a move that
// has had much work must give way to the others at last, whatever its cost says.
namespace gamesolve::gomoku {

struct Selection {
  float node_cost;
  int edge = -1;  ///< or none, to list more moves
  float cost_limit = 0;
  std::uint64_t most_nodes = 0;
};

namespace selection {

/// A move is searched until it looks this much worse than its nearest rival. Taking turns at every
/// overtaking would spend the time on walking up and down.
constexpr float overshoot = 1.4F;
/// A limit lies at least this far above the cost so far, so that every visit makes headway.
constexpr float least_growth = 1.25F;
/// A win that has taken long should take at least this share as long again.
constexpr float sunk_share = 0.25F;
constexpr float work_unit = 4;

inline float units_of_work(const Edge& edge) {
  return 1 + edge.work / work_unit;
}

/// To within a few percent, by a third of the exponent.
inline float cube_root(float value) {
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(value) / 3 +
                              std::bit_cast<std::uint32_t>(1.0F) / 3 * 2);
}

}  // namespace selection

/// Threads stay together here: parting them took a fifth more nodes.
inline Selection select_attack(const Node& node, std::span<const Edge> edges, float limit) {
  Selection found{node.next};
  float least = node.next;
  float runner_up = no_move;
  for (int i = 0; i < std::ssize(edges); ++i) {
    const Edge& edge = edges[i];
    if (edge.state != Edge::open) continue;
    const float burden = edge.cost * selection::cube_root(selection::units_of_work(edge));
    found.node_cost = std::min(found.node_cost, edge.cost);
    runner_up = std::min(runner_up, std::max(least, burden));
    found.edge = burden <= least ? i : found.edge;
    least = std::min(least, burden);
  }
  const float sunk = selection::sunk_share * static_cast<float>(node.work);
  found.node_cost += sunk;
  if (found.edge < 0) return found;
  const Edge& edge = edges[found.edge];
  const float room = std::min(runner_up * selection::overshoot / least, 1e4F);
  found.cost_limit =
      std::max(std::min(limit - sunk, edge.cost * room), edge.cost * selection::least_growth);
  const float most_work = (selection::work_unit + edge.work) * (room * room * room - 1);
  found.most_nodes = static_cast<std::uint64_t>(std::min(most_work, 1e15F));
  return found;
}

inline Selection select_defence(const Node& node, std::span<const Edge> edges, float limit) {
  Selection found{node.rest};
  float most = node.next;
  for (int i = 0; i < std::ssize(edges); ++i) {
    const Edge& edge = edges[i];
    if (edge.state != Edge::open) continue;
    found.node_cost += edge.cost;
    // All must be refuted, so threads take different ones.
    const float units =
        selection::units_of_work(edge) * static_cast<float>(1 + 64 * edge.searchers);
    const float urgency = edge.cost / (units * units);
    found.edge = urgency >= most ? i : found.edge;
    most = std::max(most, urgency);
  }
  if (found.edge < 0) return found;
  const Edge& edge = edges[found.edge];
  found.cost_limit =
      std::max(limit - found.node_cost + edge.cost, edge.cost * selection::least_growth);
  found.most_nodes = static_cast<std::uint64_t>(std::max(edge.work, 16 * selection::work_unit));
  return found;
}

}  // namespace gamesolve::gomoku
