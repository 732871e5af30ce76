#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "gamesolve/games/mnk/gomoku/graph.hpp"

// A snapshot is the part of a graph that is most worth keeping, as pieces of bytes: the nodes that
// took most work, and as bare moves the proofs under them. It serves checkpoints, and a graph that
// is full.
namespace gamesolve::gomoku {

using Piece = std::span<const std::byte>;

/// Of the nodes that follow from `root`, in about `allowance` bytes besides the bare proofs.
/// Threads may go on searching.
void take_snapshot(const Graph& graph, const Board& root, std::size_t allowance,
                   const std::function<void(Piece)>& put);

/// Adds a snapshot's nodes to a graph, until that is two thirds full.
class SnapshotLoader {
 public:
  explicit SnapshotLoader(Graph& graph) : graph_(graph) {}

  /// False if take_snapshot() cannot have made the piece.
  bool load(Piece piece);
  bool has_dropped_any() const { return has_dropped_; }

 private:
  bool load_node(Piece& rest);

  Graph& graph_;
  std::vector<Ref> places_{0};  ///< of the nodes so far, from 1
  bool has_dropped_ = false;
};

/// Lets so many threads go on in a full graph, which no thread is searching. False if not even the
/// proofs so far fit.
bool make_room(Graph& graph, int threads, const Board& root);

}  // namespace gamesolve::gomoku
