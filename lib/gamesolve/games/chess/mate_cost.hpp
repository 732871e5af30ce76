#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "gamesolve/games/chess/features.hpp"
#include "gamesolve/search/proof_hints.hpp"

namespace gamesolve::chess {

/// A small network that predicts how much search it takes to find a mate, and to rule it out. It is
/// trained by apps/train/chess, and data/mate_costs.bin holds its weights. All in
/// integers, so that every build searches alike.
struct CostModel {
  static constexpr std::string_view format = "chess mate costs 1";
  static constexpr int width = 32;
  static constexpr int unit = 256;  ///< a weight of 1
  using Row = std::array<std::int16_t, width>;

  struct Network {
    /// The hidden layer is the ReLU of the sum of the features' rows.
    std::array<Row, feature_values> rows;
    /// For each horizon: log2 of the cost of a mate, then that of an escape.
    std::array<std::array<Row, 2>, horizons> outputs;
  };
  std::array<Network, 2> networks;  ///< with the defender to move, then the attacker

  /// With a target above zero the side to move is the attacker, and else the defender.
  ProofCost cost(const Board& board, Score target) const;
};

const CostModel& built_in_costs();

/// The moves that a target leaves the attacker, whichever side he is.
constexpr int moves_to_mate(Score target) {
  return target > 0 ? (plies_of(target) + 1) / 2 : plies_of(target - 1) / 2;
}

}  // namespace gamesolve::chess
