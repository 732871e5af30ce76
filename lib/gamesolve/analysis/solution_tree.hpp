#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "gamesolve/search/solver.hpp"

namespace gamesolve::detail {

/// The moves that a tree may hold.
inline constexpr std::size_t most_tree_moves = 20'000;

/// A move, with the winner's fastest answer or with every defence.
struct Variation {
  std::string move;
  Player side;
  std::vector<Variation> next{};
};

/// A first move that does not win in time, and the replies that show it. It has none if it ends the
/// game or keeps the turn.
struct Try {
  std::string move;
  std::vector<std::string> refutations;
};

/// A solution as problemists write it.
struct SolutionTree {
  /// Every key or, where the side to move loses, every defence.
  std::vector<Variation> variations;
  std::vector<Try> tries;
  bool is_lost = false;
  bool is_whole = true;  ///< false if a limit or most_tree_moves cut it short
};

/// For a position whose outcome `solution` has proven. A key wins within a short turn counter if
/// there is one, and else as fast as the best move.
Result<SolutionTree> solution_tree(Solver& solver, const Position& position,
                                   const Solution& solution, const Query& limits);

}  // namespace gamesolve::detail
