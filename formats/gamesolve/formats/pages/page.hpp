#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "gamesolve/analysis/review.hpp"
#include "gamesolve/search/proof.hpp"

// Web pages that need no other file and no network.
namespace gamesolve::detail {

/// A page holds no proof with more nodes, or more moves.
inline constexpr std::size_t page_proof_nodes = 2000;
inline constexpr std::size_t page_proof_moves = 6000;

/// Where the game on a page comes from.
struct Provenance {
  std::string name;
  std::vector<std::string> comments;
};

/// The board, `solution.moves` and the best line. The reader can play against `proof`, if there is
/// one, which must be sound.
std::string solution_page(const Provenance& source, const Position& position,
                          const Solution& solution, const Proof* proof);

/// The game move by move, and its value as a plot.
std::string review_page(const Provenance& source, const Review& review);

}  // namespace gamesolve::detail
