#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "gamesolve/core/random.hpp"
#include "gamesolve/learning/forecast.hpp"
#include "gamesolve/learning/tape.hpp"

// How the forecast for a position follows from those for its moves. A sampler walks down the tree
// that the solver would search, and labels each node on the way back.
namespace gamesolve::learning {

/// The training target for a Forecast.
struct Label {
  float chance = 0;
  float success_work = 0;
  float failure_work = 0;

  Label reversed() const { return {1 - chance, failure_work, success_work}; }

  /// Cross-entropy on the chance, and Huber's loss on each size as far as its case is likely. The
  /// forecast is `scale` times `outputs`.
  void add_loss(Tape& tape, Tensor<3>& outputs, float scale, float work_weight) const {
    Tensor<3>& forecast = tape.scale(outputs, scale);
    const auto add = [&](int unit, Loss loss) {
      tape.add_loss(forecast, unit, loss * (1 / scale));
    };
    add(0, cross_entropy(forecast.value[0], chance));
    add(1, huber(forecast.value[1], success_work, 1.5F) * (work_weight * chance));
    add(2, huber(forecast.value[2], failure_work, 1.5F) * (work_weight * (1 - chance)));
  }
};

/// A move as its maker sees it, with sizes in nodes.
struct Prospect {
  float chance;
  float success_nodes;
  float failure_nodes;
  int index;
  float prior;

  Prospect() = default;
  /// `bonus` is in bits of work.
  Prospect(const Forecast& seen, int place, float bonus = 0)
      : chance(sigmoid(seen.log_odds)),
        success_nodes(nodes_of(seen.success_work)),
        failure_nodes(nodes_of(seen.failure_work)),
        index(place),
        prior(std::exp2(bonus)) {}

  float priority() const {
    return prior * chance * chance / (chance * success_nodes + (1 - chance) * failure_nodes);
  }

  /// The weight of a deeper result against the forecast, as in TD(lambda).
  static constexpr float td_lambda = 0.8F;

  /// Moves towards what a walk through this move found.
  void blend(const Label& deeper) {
    const auto mix = [](float& nodes, float work, float share) {
      nodes = std::exp2(std::lerp(std::log2(nodes), work, share));
    };
    mix(success_nodes, deeper.success_work, td_lambda * deeper.chance);
    mix(failure_nodes, deeper.failure_work, td_lambda * (1 - deeper.chance));
    chance = std::lerp(chance, deeper.chance, td_lambda);
  }

 private:
  static float nodes_of(float work) { return std::exp2(std::clamp(work, 0.0F, 40.0F)); }
};

/// The move that the solver would try, or where all must be tried, one of the costlier.
inline Prospect& choose(std::span<Prospect> prospects, Random& random) {
  Prospect& best = *std::ranges::max_element(prospects, {}, &Prospect::priority);
  if (best.chance > random.fraction() && random.below(5) != 0) return best;
  const auto weight = [](const Prospect& prospect) {
    return std::sqrt(std::sqrt(prospect.failure_nodes)) * (0.3 + prospect.chance);
  };
  double total = 0;
  for (const Prospect& prospect : prospects) total += weight(prospect);
  total *= random.fraction();
  for (Prospect& prospect : prospects) {
    total -= weight(prospect);
    if (total <= 0) return prospect;
  }
  return best;
}

/// A node's label from its moves. Siblings' trees share transpositions, so a failure costs less
/// than their sum: it is taken as their p-norm, with p = `overlap`.
inline Label back_up(std::span<Prospect> prospects, float overlap) {
  std::ranges::sort(prospects, std::greater{}, &Prospect::priority);
  float chance = 0;
  float failure = 0;
  for (const Prospect& prospect : prospects) {
    chance = std::max(chance, prospect.chance);
    failure += std::pow(prospect.failure_nodes, overlap);
  }
  float success = 0;
  float still_looking = 1;
  for (const Prospect& prospect : prospects) {
    const float serves = prospect.chance / std::max(chance, 1e-20F);
    success += still_looking * std::lerp(prospect.failure_nodes, prospect.success_nodes, serves);
    still_looking *= 1 - serves;
  }
  return {chance, std::log2(1 + success), std::log2(1 + std::pow(failure, 1 / overlap))};
}

}  // namespace gamesolve::learning
