#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gamesolve/search/proof.hpp"

namespace gamesolve::detail {

/// What is wrong with a proof.
struct Hole {
  std::string reason;
  NodeId node = no_node;           ///< none if the fault is in the claim itself
  std::vector<std::string> route;  ///< the moves from the start to that node
};

/// The first hole, or nothing if the proof is sound. Uses the rules alone.
std::optional<Hole> check_proof(const Proof& proof);

}  // namespace gamesolve::detail
