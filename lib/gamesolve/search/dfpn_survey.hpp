#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <limits>
#include <span>

#include "gamesolve/search/proof_hints.hpp"

// How df-pn's costs for a position follow from those for its moves.
namespace gamesolve::detail {

inline constexpr float unlimited_cost = std::numeric_limits<float>::infinity();
/// Transpositions are counted once for each path, so sums must be kept from overflowing.
inline constexpr float highest_cost = 1e30F;

/// A move that may yet reach the target, with its costs as the side that makes it sees them.
struct DfpnBranch {
  ProofCost cost;
  int child;
};

struct DfpnSurvey {
  ProofCost cost{unlimited_cost, 0};
  int cheapest = 0;                  ///< the branch to search
  float runner_up = unlimited_cost;  ///< the proof cost of its nearest rival

  /// If another thread is in the cheapest move, counts that as `detour` times as dear.
  template <class IsBusy>
  void shun(std::span<const DfpnBranch> branches, float detour, IsBusy is_busy) {
    if (!is_busy(branches[cheapest].child)) return;
    float least = cost.proof * detour;
    runner_up = unlimited_cost;
    for (int i = 0; i < std::ssize(branches); ++i) {
      if (is_busy(branches[i].child)) continue;
      const float proof = branches[i].cost.proof;
      runner_up = std::min(runner_up, std::max(least, proof));
      cheapest = proof < least ? i : cheapest;
      least = std::min(least, proof);
    }
  }
};

/// With `widens`, an attacker is taken to have only his cheapest few moves, so that a crowd of idle
/// ones does not make him look hard to refute. The next comes in as one is refuted or grows dear.
/// This is dynamic widening: it changes costs alone, and a disproof still takes every move.
inline DfpnSurvey survey_of(std::span<const DfpnBranch> branches, bool widens) {
  constexpr std::size_t width = 5;
  DfpnSurvey survey;
  for (int i = 0; i < std::ssize(branches); ++i) {
    const ProofCost cost = branches[i].cost;
    survey.runner_up = std::min(survey.runner_up, std::max(survey.cost.proof, cost.proof));
    survey.cheapest = cost.proof < survey.cost.proof ? i : survey.cheapest;
    survey.cost.proof = std::min(survey.cost.proof, cost.proof);
    survey.cost.disproof += cost.disproof;
  }
  if (widens && branches.size() > width) {
    std::array<ProofCost, width> best;
    best.fill({unlimited_cost, 0});
    for (const DfpnBranch& branch : branches) {
      if (branch.cost.proof >= best.back().proof) continue;
      std::size_t place = width - 1;
      for (; place > 0 && branch.cost.proof < best[place - 1].proof; --place)
        best[place] = best[place - 1];
      best[place] = branch.cost;
    }
    survey.cost.disproof = 0;
    for (const ProofCost& cost : best) survey.cost.disproof += cost.disproof;
  }
  survey.cost.disproof = std::min(survey.cost.disproof, highest_cost);
  return survey;
}

}  // namespace gamesolve::detail
