#pragma once

#include "gamesolve/analysis/proof/checker.hpp"

namespace gamesolve::detail {

/// check_proof() for a proof that has zones, and the one strategy that its outcome takes.
std::optional<Hole> check_zones(const Proof& proof);

}  // namespace gamesolve::detail
