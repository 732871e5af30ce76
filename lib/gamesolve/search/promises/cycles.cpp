#include "gamesolve/search/promises/cycles.hpp"

#include <algorithm>
#include <span>

namespace gamesolve::detail {
namespace {

using Node = GameGraph::Node;
using Plies = std::span<const std::pair<const Node*, int>>;

/// `lap` has each state of the cycle, with the index of its move.
[[noreturn]] void fail_with(const GameGraph& graph, Plies lap) {
  const Record before = graph.record(*lap.front().first);
  Record after = before;
  for (const auto& [node, move] : lap) {
    AnyState::Next next = node->state->successor(move);
    after.moves.push_back(std::move(next.move));
    after.position = graph.position(next.state);
  }
  throw BrokenPromise{"can_cycle",
                      "a position can repeat, so play may never end; add `static constexpr bool "
                      "can_cycle = true;` to the rules",
                      {before, after}};
}

}  // namespace

void check_no_cycle(GameGraph& graph) {
  if (graph.variant().can_cycle) return;
  const int on_path = graph.new_walk();
  const int left = graph.new_walk();
  std::vector<std::pair<Node*, int>> path;
  for (Node& first : graph.nodes()) {
    if (first.visit == left) continue;
    first.visit = on_path;
    for (path = {{&first, -1}}; !path.empty();) {
      auto& [node, move] = path.back();
      if (++move == std::ssize(node->edges)) {
        node->visit = left;
        path.pop_back();
        continue;
      }
      Node* next = node->edges[move].to;
      if (next->visit == on_path) {
        const auto again = std::ranges::find(path, next, &std::pair<Node*, int>::first);
        fail_with(graph, std::vector<Plies::value_type>(again, path.end()));
      }
      if (next->visit == left) continue;
      next->visit = on_path;
      path.emplace_back(next, -1);
    }
  }
}

void RepetitionWatch::note(const Node& node, int move) {
  if (has_repeated_) return;
  const auto [seen, is_new] = ply_of_key_.emplace(node.key, plies_.size());
  has_repeated_ = !is_new;
  if (has_repeated_) repeat(seen->second);
  plies_.emplace_back(&node, move);
}

void RepetitionWatch::repeat(std::size_t first_ply) {
  const Plies lap = Plies(plies_).subspan(first_ply);
  const Node& first = *lap.front().first;
  const std::string bytes = first.state->bytes();
  AnyState::Pointer state = first.state;
  for (std::size_t played = 0; played < max_score; played += lap.size()) {
    for (const auto& [node, move] : lap) {
      ++graph_.work;
      if (move >= state->move_count()) return;
      state = state->successor(move).state;
      if (state->final_value()) return;
    }
    if (state->key() != first.key) return;
    if (state->bytes() == bytes) break;
  }
  fail_with(graph_, lap);
}

}  // namespace gamesolve::detail
