#pragma once

#include <optional>
#include <vector>

#include "gamesolve/games/mnk/gomoku/graph.hpp"
#include "gamesolve/search/proof.hpp"

// Reads a win out of the graph, with the forced moves and the chains of fours that it leaves out.
namespace gamesolve::gomoku {

/// A position that the search has won.
struct Win {
  Board board;
  Side mover;
  Ref node;  ///< as its Report has it
};

/// Against the defences that hold out longest.
std::vector<Point> longest_line(const Graph& graph, Win win);

/// Adds it as the proof's one strategy. False if that has over `most_nodes`.
bool write_strategy(const Graph& graph, Win win, detail::Proof& proof, std::size_t most_nodes);

}  // namespace gamesolve::gomoku
