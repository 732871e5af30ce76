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

/// A guess for a state that has not been searched. Without it costs come from `evaluate`, and
/// without that every state costs {1, 1}.
template <class R>
concept HasProofCost = requires(const R& rules, const StateOf<R>& state, Score target) {
  { rules.proof_cost(state, target) } -> std::convertible_to<ProofCost>;
};

/// A static constant, for a game that can cycle. If true, df-pn first looks for a win of any
/// length, with the targets 1 and 0. That suits long wins, and is the default without proof_cost().
/// If false it looks for wins within ever more plies, which suits costs that depend on those.
template <class R>
concept HasProvesAnyLength = requires { typename std::bool_constant<R::proves_any_length>; };

}  // namespace gamesolve
