#pragma once

// Hints for proof-number search, which suits games whose wins are deep and narrow. Like those of
// hints.hpp, which it uses too, they change speed, never answers.
//
//   static constexpr bool uses_proof_numbers   the solver runs it beside alpha-beta; only for
//                                              Scoring::outcome
//   ProofCost proof_cost(state, target)        a guess for an unfinished state that has not been
//                                              searched; without it every state costs {1, 1}
namespace gamesolve {

/// How much work it should take to show that a state's score reaches a target, and that it does
/// not. Both are above zero, and an unlikely answer is a costly one. Only ratios matter.
struct ProofCost {
  float proof = 1;
  float disproof = 1;
};

}  // namespace gamesolve
