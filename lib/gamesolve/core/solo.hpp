#pragma once

#include <any>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "gamesolve/core/limits.hpp"
#include "gamesolve/core/result.hpp"

// A game for one player has no opponent to search against, so each brings its own solver.
namespace gamesolve {

struct SoloRequest {
  Limits limits = Limits();
  std::size_t memory = std::numeric_limits<std::size_t>::max();
  bool weak = false;  ///< leave out what takes a search, where the game can
  bool best_line = true;
  std::vector<std::string> switches;  ///< the game's own, such as `trust-flags`
};

struct SoloSolution {
  bool exact = true;        ///< false if a limit stopped the search
  std::uint64_t nodes = 0;  ///< searched, in a game that counts them
  std::any answer;          ///< the game's own struct
};

/// What there is to solve in a position of a game for one player.
class SoloProblem {
 public:
  virtual ~SoloProblem() = default;

  /// Finds the faults that take too long to look for on opening. solve() finds them too.
  virtual Result<void> check(const Limits& /*limits*/) const { return {}; }
  virtual Result<SoloSolution> solve(const SoloRequest& request) const = 0;
};

}  // namespace gamesolve
