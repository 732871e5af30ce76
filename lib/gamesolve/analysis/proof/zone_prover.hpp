#pragma once

#include "gamesolve/analysis/proof/prover.hpp"

namespace gamesolve::detail {

/// As prove(), but a win by threats that would take many moves to spell out is proven by zones of
/// relevance.
Result<ProofAttempt> prove_briefly(Solver& solver, const Position& start, Outcome outcome,
                                   const Query& limits = {},
                                   std::size_t most_nodes = default_proof_nodes);

}  // namespace gamesolve::detail
