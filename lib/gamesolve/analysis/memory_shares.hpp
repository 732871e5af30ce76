#pragma once

#include <cstddef>

#include "gamesolve/search/solver.hpp"

// How a solver's resources are divided with other work.
namespace gamesolve::detail {

/// What each of so many solvers that work side by side may use. Give them copies of one result,
/// so that any of them can build an endgame table in the memory of all.
SolverOptions share_of(SolverOptions options, int workers);

/// Takes a proof's half out of a stated cap on memory, and gives the nodes that fit in it.
std::size_t reserve_proof_nodes(SolverOptions& options);

}  // namespace gamesolve::detail
