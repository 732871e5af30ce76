#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>
#include <utility>

#include "gamesolve/core/random.hpp"
#include "gamesolve/games/forecast.hpp"

// How the forecast for a position follows from those for its moves. A teacher walks down the tree
// that the solver would search, and labels each node on the way back.
namespace gamesolve::training {

inline float chance_of(float log_odds) {
  return 1 / (1 + std::exp2(-log_odds));
}

/// What a network should have foreseen.
struct Label {
  float chance = 0;
  float success_work = 0;
  float failure_work = 0;

  Label reversed() const { return {1 - chance, failure_work, success_work}; }

  /// The slopes of cross-entropy on the chance, and of Huber's loss on each size as far as its
  /// case is likely.
  std::array<float, 3> errors(const games::Forecast& forecast, float work_weight) const {
    const auto huber = [&](float error) { return work_weight * std::clamp(error, -1.5F, 1.5F); };
    return {chance_of(forecast.log_odds) - chance,
            chance * huber(forecast.success_work - success_work),
            (1 - chance) * huber(forecast.failure_work - failure_work)};
  }
};

/// The mean of the errors that Label::errors() gave.
class Losses {
 public:
  void add(const std::array<float, 3>& errors, float work_weight) {
    chance_ += std::abs(errors[0]);
    work_ += (std::abs(errors[1]) + std::abs(errors[2])) / work_weight;
    ++lessons_;
  }

  /// Starts afresh.
  std::string take() {
    const Losses sums = std::exchange(*this, {});
    return std::to_string(sums.chance_ / sums.lessons_) + " in chance, " +
           std::to_string(sums.work_ / sums.lessons_) + " bits in work";
  }

 private:
  double chance_ = 0;
  double work_ = 0;
  double lessons_ = 0;
};

/// A move as its maker sees it, with sizes in nodes.
struct Prospect {
  float chance;
  float success_nodes;
  float failure_nodes;
  int index;
  float liking;

  Prospect() = default;
  /// `bonus` is in bits of work.
  Prospect(const games::Forecast& seen, int place, float bonus = 0)
      : chance(chance_of(seen.log_odds)),
        success_nodes(nodes_of(seen.success_work)),
        failure_nodes(nodes_of(seen.failure_work)),
        index(place),
        liking(std::exp2(bonus)) {}

  float promise() const {
    return liking * chance * chance / (chance * success_nodes + (1 - chance) * failure_nodes);
  }

  static constexpr float trust = 0.8F;

  /// Moves towards what a walk through this move found.
  void blend(const Label& deeper) {
    const auto mix = [](float& nodes, float work, float share) {
      nodes = std::exp2(std::lerp(std::log2(nodes), work, share));
    };
    mix(success_nodes, deeper.success_work, trust * deeper.chance);
    mix(failure_nodes, deeper.failure_work, trust * (1 - deeper.chance));
    chance = std::lerp(chance, deeper.chance, trust);
  }

 private:
  static float nodes_of(float work) { return std::exp2(std::clamp(work, 0.0F, 40.0F)); }
};

/// The move that the solver would try, or where all must be tried, one of the costlier.
inline Prospect& choose(std::span<Prospect> prospects, Random& random) {
  Prospect& best = *std::ranges::max_element(prospects, {}, &Prospect::promise);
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

/// Siblings' trees overlap, and the table pays for the overlap once: the more so, the further
/// `overlap` lies above 1.
inline Label back_up(std::span<Prospect> prospects, float overlap) {
  std::ranges::sort(prospects, std::greater{}, &Prospect::promise);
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

}  // namespace gamesolve::training
