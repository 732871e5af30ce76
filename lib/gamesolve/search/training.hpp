#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "gamesolve/search/solver.hpp"

namespace gamesolve {

/// What train() has kept.
struct Training {
  std::string name{};  ///< in the store
  /// The positions that each network has learned from, in all training so far. Nothing where the
  /// game's hints do its work.
  std::optional<std::uint64_t> order_positions{};
  std::optional<std::uint64_t> evaluation_positions{};
  bool gives_estimates = false;  ///< false while random playouts still serve better
  bool resumed = false;
  double seconds = 0;
};

/// Learns a guide for the position's rules, on games that start there, until the query's time, node
/// limit or stop flag. It goes on from the guide that `options.tables` holds, unless
/// `options.use_stored` is false, and keeps the result there for every Solver with that store.
Result<Training> train(const Position& position, const SolverOptions& options, const Query& query);

}  // namespace gamesolve
