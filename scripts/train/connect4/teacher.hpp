#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "gamesolve/games/connect4/hints.hpp"
#include "learner.hpp"

namespace gamesolve::connect4 {

/// Walks down the trees that the solver would search, and labels each node from its children: by
/// the solver's own proven bounds where they decide, else by the network as it stands.
class Teacher {
 public:
  Teacher(const Network& net, Random& random) : net_(net), random_(random) {}

  void add_walk(std::vector<Lesson>& lessons) {
    const State state = random_opening();
    const int likely = likely_score(state);
    const int kind = random_.below(10);
    const Score target = kind < 7   ? likely + random_.below(2)
                         : kind < 9 ? likely + random_.below(8) - 3
                                    : random_.below(2);
    walk(state, target, lessons);
  }

 private:
  using Game = HintedRules<StandardShape>;
  using State = Game::State;

  /// A move as its maker sees it, with sizes in nodes.
  struct Prospect {
    float chance;
    float success_nodes;
    float failure_nodes;
    int index;
    float habit;

    float promise() const {
      return habit * chance * chance / (chance * success_nodes + (1 - chance) * failure_nodes);
    }
  };
  using Prospects = FixedList<Prospect, 7>;

  State random_opening() {
    State state;
    const int plies = random_.below(4) == 0 ? random_.below(24) : random_.below(13);
    // Half the openings lean to the centre, as played games do.
    const bool central = random_.below(2) == 0;
    while (state.count < plies) {
      const auto moves = game_.legal_moves(state);
      int move = moves[random_.below(moves.size())];
      const int other = moves[random_.below(moves.size())];
      if (central && std::abs(other - 3) < std::abs(move - 3)) move = other;
      const State next = game_.play(state, move);
      const auto playable = game_.board().playable(next.filled);
      state = ((next.threats & playable) != 0 || several(next.perils & playable)) ? State{} : next;
      if (game_.result(state)) state = {};
    }
    return state;
  }

  Score likely_score(const State& state) {
    Bounds range = game_.score_range(state);
    while (!range.exact()) {
      const Score middle = range.lower + (range.upper - range.lower + 1) / 2;
      if (forecaster_(net_, {state, middle}).log_odds > 0) {
        range.lower = middle;
      } else {
        range.upper = middle - 1;
      }
    }
    return range.lower;
  }

  Lesson walk(const State& state, Score target, std::vector<Lesson>& lessons) {
    Game::Nodes children;
    const bool reached = game_.expand(state, target, children).score >= target;
    Lesson lesson{{state, target}, reached ? 1.0F : 0.0F, 0, 0};
    if (!reached && !children.empty()) {
      Prospects prospects;
      for (int i = 0; i < children.size(); ++i) {
        const Step step = children[i].step;
        Forecast seen = foresee(children[i].state, step.forward(target));
        if (!step.same_side) seen = seen.reversed();
        prospects.push_back({chance_of(seen.log_odds), nodes_of(seen.success_work),
                             nodes_of(seen.failure_work), i,
                             std::exp2(habit(state, children[i].move))});
      }
      Prospect& followed = choose(prospects);
      const auto& child = children[followed.index];
      Lesson deeper = walk(child.state, child.step.forward(target), lessons);
      if (!child.step.same_side) {
        deeper = {{}, 1 - deeper.chance, deeper.failure_work, deeper.success_work};
      }
      if (!game_.near_end(child.state, child.step.forward(target))) blend(followed, deeper);
      back_up(prospects, lesson);
    }
    // The last plies are easy to learn and seldom asked about.
    if (!game_.near_end(state, target) || random_.below(3) == 0) lessons.push_back(lesson);
    return lesson;
  }

  Forecast foresee(const State& state, Score target) {
    if (!game_.near_end(state, target)) return forecaster_(net_, {state, target});
    std::uint64_t nodes = 0;
    const bool reached = game_.finish(state, target, nodes) >= target;
    const float work = std::log2(static_cast<float>(nodes));
    return {reached ? 30.0F : -30.0F, work, work};
  }

  static float nodes_of(float work) { return std::exp2(std::clamp(work, 0.0F, 40.0F)); }

  /// The move that the solver would try, or where all must be tried, one of the costlier.
  Prospect& choose(Prospects& prospects) {
    Prospect& best = *std::ranges::max_element(prospects, {}, &Prospect::promise);
    if (best.chance > random_.fraction() && random_.below(5) != 0) return best;
    const auto weight = [](const Prospect& prospect) {
      return std::sqrt(std::sqrt(prospect.failure_nodes)) * (0.3 + prospect.chance);
    };
    double total = 0;
    for (const Prospect& prospect : prospects) total += weight(prospect);
    total *= random_.fraction();
    for (Prospect& prospect : prospects) {
      total -= weight(prospect);
      if (total <= 0) return prospect;
    }
    return best;
  }

  static void blend(Prospect& prospect, const Lesson& deeper) {
    constexpr float trust = 0.8F;
    const auto mix = [](float& nodes, float work, float share) {
      nodes = std::exp2(std::lerp(std::log2(nodes), work, share));
    };
    mix(prospect.success_nodes, deeper.success_work, trust * deeper.chance);
    mix(prospect.failure_nodes, deeper.failure_work, trust * (1 - deeper.chance));
    prospect.chance = std::lerp(prospect.chance, deeper.chance, trust);
  }

  static void back_up(Prospects& prospects, Lesson& lesson) {
    // Siblings' trees overlap, and the table pays for the overlap once.
    constexpr float overlap = 1.5F;
    std::ranges::sort(prospects, std::greater{}, &Prospect::promise);
    float failure = 0;
    for (const Prospect& prospect : prospects) {
      lesson.chance = std::max(lesson.chance, prospect.chance);
      failure += std::pow(prospect.failure_nodes, overlap);
    }
    float success = 0;
    float still_looking = 1;
    for (const Prospect& prospect : prospects) {
      const float serves = prospect.chance / std::max(lesson.chance, 1e-20F);
      success += still_looking * std::lerp(prospect.failure_nodes, prospect.success_nodes, serves);
      still_looking *= 1 - serves;
    }
    lesson.success_work = std::log2(1 + success);
    lesson.failure_work = std::log2(1 + std::pow(failure, 1 / overlap));
  }

  Game game_{Size{7, 6}};
  const Network& net_;
  Random& random_;
  Forecaster forecaster_;
};

}  // namespace gamesolve::connect4
