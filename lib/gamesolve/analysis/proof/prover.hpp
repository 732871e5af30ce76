#pragma once

#include <cstddef>
#include <optional>

#include "gamesolve/search/proof.hpp"
#include "gamesolve/search/solver.hpp"

namespace gamesolve::detail {

inline constexpr std::size_t default_proof_nodes = 5'000'000;
/// A limit on nodes also allows only so many moves for each, since wide games have hundreds.
inline constexpr std::size_t proof_moves_per_node = 10;

struct ProofAttempt {
  std::optional<Proof> proof;
  bool too_large = false;  ///< if there is no proof and this is false, a limit stopped the search
};

/// Writes out the strategies behind `outcome`, which the solver has found for `start`. The limits
/// on time and on searched nodes are for the whole proof.
Result<ProofAttempt> prove(Solver& solver, const Position& start, Outcome outcome,
                           const Query& limits = {}, std::size_t most_nodes = default_proof_nodes);

}  // namespace gamesolve::detail
