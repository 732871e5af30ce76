#pragma once

#include <cstdint>
#include <optional>
#include <unordered_set>

#include "gamesolve/core/game.hpp"
#include "gamesolve/core/random.hpp"
#include "gamesolve/search/solver.hpp"

namespace gamesolve::detail {

/// Which positions are wanted.
struct Recipe {
  int least_plies = 0;  ///< played after the origin
  int most_plies = 200;
  std::optional<int> win_in;  ///< the side to move wins in exactly so many plies
  /// Only one move wins. Where play can cycle, wins slower than `win_in` do not count.
  bool unique = false;
};

/// Makes distinct unfinished positions by random play. A seed always gives the same ones.
class Generator {
 public:
  /// A position that cannot be judged within `limits` is passed over.
  Generator(Record origin, Recipe recipe, std::uint64_t seed, SolverOptions options = {},
            Query limits = {});

  /// One try. Nothing if it gave a repeat, or a position that is not wanted.
  Result<std::optional<Record>> attempt();
  /// Whether so many tries in a row have failed that no more positions are likely to exist.
  bool is_exhausted() const;

  /// Of a position that attempt() gave, within the limits.
  Result<Solution> solve(const Position& position);

 private:
  std::optional<Record> play_at_random();
  Result<bool> is_wanted(const Position& position);
  Result<bool> wins_on_time(const Position& position);
  Result<bool> has_one_winning_move(const Position& position);

  Record origin_;
  Recipe recipe_;
  Random random_;
  Solver solver_;
  Query limits_;
  /// Checksums of keys. A collision only costs a position.
  std::unordered_set<std::uint64_t> seen_;
  std::uint64_t found_ = 0;
  std::uint64_t misses_ = 0;
};

}  // namespace gamesolve::detail
