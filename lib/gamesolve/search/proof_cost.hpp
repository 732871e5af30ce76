#pragma once

#include <algorithm>
#include <cmath>

#include "gamesolve/search/evaluation.hpp"
#include "gamesolve/search/hinted.hpp"
#include "gamesolve/search/proof_hints.hpp"

namespace gamesolve::detail::hinted {

template <class R>
inline constexpr bool proves_any_length = [] {
  if constexpr (HasProvesAnyLength<R>) {
    return R::proves_any_length;
  } else {
    return !HasProofCost<R>;
  }
}();

/// By the game's hint, or else by its evaluation: what is twice as likely to be true is taken to
/// cost half as much to show.
template <class R>
ProofCost proof_cost([[maybe_unused]] const R& rules, [[maybe_unused]] const StateOf<R>& state,
                     [[maybe_unused]] Score target) {
  if constexpr (HasProofCost<R>) {
    return rules.proof_cost(state, target);
  } else if constexpr (HasEvaluate<R>) {
    constexpr float most_doublings = 8;
    const float doublings =
        static_cast<float>(rules.evaluate(state)) / static_cast<float>(odds_unit(rules, state));
    const float odds = std::exp2(std::clamp(doublings / 2, -most_doublings, most_doublings));
    return {1 / odds, odds};
  } else {
    return {};
  }
}

}  // namespace gamesolve::detail::hinted
