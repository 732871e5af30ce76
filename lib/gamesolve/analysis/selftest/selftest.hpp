#pragma once

#include <cstdint>
#include <optional>

#include "gamesolve/core/game.hpp"
#include "gamesolve/core/limits.hpp"
#include "gamesolve/search/promises/broken_promise.hpp"
#include "gamesolve/search/solver.hpp"

namespace gamesolve {

struct SelftestOptions {
  /// A position of the game to play on from, which also chooses its options. The start by default.
  std::optional<Position> from{};
  std::int64_t moves = 1'000'000;  ///< about how many to make, unless the game has fewer
  std::uint64_t seed = 1;
  Limits limits{};
  /// For the solver that is held to minimax. It uses nothing stored.
  SolverOptions solver{.threads = 1};
};

struct SelftestReport {
  std::optional<BrokenPromise> broken;  ///< the first that was found
  std::int64_t positions = 0;           ///< that were checked
  int solved = 0;                       ///< of those, by the solver as well as by minimax
  bool exhaustive = false;              ///< play can reach no other position
  bool stopped = false;                 ///< a limit cut the test short
};

/// Checks a game's rules and hints on random games. It fails only if the game does not start or
/// memory runs out; a mistake is in the report.
Result<SelftestReport> selftest(const Game& game, const SelftestOptions& options = {});

}  // namespace gamesolve
