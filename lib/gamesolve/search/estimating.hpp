#pragma once

#include <optional>
#include <string>

#include "gamesolve/search/any_engine.hpp"

// How a query's time is divided between the proof and the estimate, and how the two are joined.
namespace gamesolve::detail {

/// The part of a query that is a proof. Its progress gains the likely move, from `engine`.
Query proving_part(const Query& query, const Position& position, AnyEngine& engine);

/// Adds the estimates to a solution that is not exact. `limits` are those of the whole query.
void add_estimates(Solution& solution, const Position& position, const Query& query,
                   const Limits& limits, AnyEngine& engine, int threads);

/// The estimate, changed where it contradicts what is proven. `bounding_move` reaches the proven
/// lower bound.
Estimate reconciled(Estimate estimate, const Position& position, const Valuation& proven,
                    const std::optional<std::string>& bounding_move = {});

}  // namespace gamesolve::detail
