#pragma once

#include <algorithm>
#include <cmath>

namespace gamesolve::learning {

/// Near enough to log2(2^a + 2^b).
inline float log_sum(float a, float b) {
  const float closeness = std::max(0.0F, 1 - std::abs(a - b) / 5);
  return std::max(a, b) + closeness * closeness;
}

/// A network's prediction for a search that asks whether the mover reaches a target.
struct Forecast {
  float log_odds;      ///< base 2, that he does
  float success_work;  ///< log2 of the nodes that it takes to show that he does
  float failure_work;  ///< or that he does not

  /// The same for the other side.
  Forecast reversed() const { return {-log_odds, failure_work, success_work}; }

  /// log2 of the nodes that the search is expected to take.
  float work() const {
    return log_sum(success_work + log_odds, failure_work) - log_sum(log_odds, 0);
  }

  /// log2 of the expected nodes for each success: the move with the least goes first. The chance of
  /// failure is penalized again by `failure_weight`, because a move that fails leaves nothing in
  /// the transposition table that the proof can use.
  float cost(float failure_weight) const {
    return log_sum(success_work, failure_work - log_odds) + failure_weight * log_sum(0, -log_odds);
  }
};

}  // namespace gamesolve::learning
