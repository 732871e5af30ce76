#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "gamesolve/search/promises/game_graph.hpp"

// The promise of rules without `can_cycle`: every game ends.
namespace gamesolve::detail {

/// Fails if the graph's edges lead round to a state.
void check_no_cycle(GameGraph& graph);

/// Watches one game for a key that comes again. That proves nothing, since a key may fold states
/// together, and the bytes may never repeat if they hold a move counter. So the moves in between
/// are played over and over, and it fails if the game outlasts every score.
class RepetitionWatch {
 public:
  explicit RepetitionWatch(GameGraph& graph) : graph_(graph) {}

  /// The next state of the game, and the index of the move made there.
  void note(const GameGraph::Node& node, int move);

 private:
  void repeat(std::size_t first_ply);

  GameGraph& graph_;
  std::unordered_map<std::string_view, std::size_t> ply_of_key_;
  std::vector<std::pair<const GameGraph::Node*, int>> plies_;
  bool has_repeated_ = false;
};

}  // namespace gamesolve::detail
