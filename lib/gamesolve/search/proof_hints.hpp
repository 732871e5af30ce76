#pragma once

#include <concepts>

#include "gamesolve/core/rules.hpp"

// Hints for proof-number search, which suits games whose wins are deep and narrow. Like those of
// hints.hpp, which it uses too, they change speed, never answers.
namespace gamesolve {

/// How much work it should take to show that a state's score reaches a target, and that it does
/// not: its proof and disproof numbers. Both are above zero. Only ratios matter.
struct ProofCost {
  float proof = 1;
  float disproof = 1;
};

/// A static constant. If true, df-pn runs beside alpha-beta. Only for Scoring::outcome.
template <class R>
concept HasUsesProofNumbers = requires { typename std::bool_constant<R::uses_proof_numbers>; };

/// A guess for a state that has not been searched. Without it every state costs {1, 1}.
template <class R>
concept HasProofCost = requires(const R& rules, const StateOf<R>& state, Score target) {
  { rules.proof_cost(state, target) } -> std::convertible_to<ProofCost>;
};

}  // namespace gamesolve
