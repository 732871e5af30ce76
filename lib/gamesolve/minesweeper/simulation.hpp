#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

#include "gamesolve/minesweeper/deal.hpp"

namespace gamesolve::minesweeper {

struct SimulationOptions {
  std::int64_t games = 10'000;
  int threads = 0;  ///< 0 means every core; the result does not depend on it
  const std::atomic<bool>* stop = nullptr;
  /// Told now and then how many games are done, on the calling thread.
  std::function<void(std::int64_t)> progress;
};

struct Simulation {
  std::int64_t games = 0;  ///< fewer than were asked for, if it was stopped
  std::int64_t won = 0;
  std::int64_t guesses = 0;  ///< not counting first clicks

  struct Interval {
    double lower = 0;
    double upper = 1;
  };
  /// Wilson's 95% confidence interval for the win rate.
  Interval confidence() const;
};

/// Lets the solver play boards that follow from `deal` and its seed.
Result<Simulation> simulate(const Deal& deal, const SimulationOptions& options = {});

}  // namespace gamesolve::minesweeper
