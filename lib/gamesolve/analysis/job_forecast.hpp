#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "gamesolve/analysis/job_tree.hpp"

namespace gamesolve::detail {

/// What a depth-limited search thinks of each move of a position. It proves nothing.
struct MoveForecasts {
  std::uint64_t effort = 0;  ///< the nodes that it was allowed
  int odds_unit = 1;         ///< the lead in `values` that doubles the odds
  std::vector<int> values;   ///< as Estimate::value, in the order of the legal moves
};

/// Makes forecasts for the positions of one game, and turns them into odds.
class JobForecaster {
 public:
  explicit JobForecaster(const Position& root);
  ~JobForecaster();

  /// Of an expanded node. Adds the nodes that it takes to `nodes`.
  MoveForecasts forecast(const JobTree::Node& node, std::uint64_t effort, std::uint64_t& nodes);
  /// The base-2 log odds that a move with that value reaches `target`.
  double log_odds(int value, int odds_unit, Score target) const;
  /// The least score from `target` up that a game is likely to end with.
  Score round_up(Score target) const;

 private:
  Position root_;
  std::unique_ptr<AnyEngine> engine_;
  std::optional<int> parity_;  ///< of every margin, if they seem to have the same
};

/// The nodes that a test will take if it `reaches` its target or if not, by Knuth's estimator:
/// random walks down the likely proof. Adds their steps to `nodes`.
double walked_size(const AnyEngine& engine, const Position& position, Score target, bool reaches,
                   int walks, std::uint64_t& nodes);

}  // namespace gamesolve::detail
