#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "gamesolve/games/connect4/hints.hpp"
#include "model.hpp"

namespace gamesolve::connect4 {

/// Walks down the trees that the solver would search, and labels each node from its children: by
/// the solver's own proven bounds where they decide, else by the network as it stands.
class Sampler {
 public:
  /// Its samples last as long as it does.
  Sampler(Size size, const Network& net, Random& random)
      : game_(size), frame_(size), net_(net), random_(random) {}

  void add_walk(std::vector<Sample>& samples) {
    const State state = random_opening();
    const int likely = likely_score(game_.score_range(state), [&](Score target) {
      return forecaster_(net_, game_.board(), state, target);
    });
    const int kind = random_.below(10);
    const Score target = kind < 7   ? likely + random_.below(2)
                         : kind < 9 ? likely + random_.below(8) - 3
                                    : random_.below(2);
    walk(state, target, samples);
  }

 private:
  using Game = HintedRules<AnyShape<64>>;
  using State = Game::State;

  using Label = learning::Label;
  using Prospect = learning::Prospect;
  /// Transpositions abound.
  static constexpr float overlap = 1.5F;

  State random_opening() {
    State state;
    const int plies = random_.below(random_.below(4) == 0 ? game_.board().area() - 18 : 13);
    const auto off_centre = [&](int move) {
      return std::abs(2 * move + 1 - game_.board().columns());
    };
    // Half the openings lean to the centre, as played games do.
    const bool central = random_.below(2) == 0;
    // A move after which the game is as good as over is drawn again, but not for ever.
    for (int tries = 0; state.count < plies && tries < 2 * plies; ++tries) {
      const auto moves = game_.legal_moves(state);
      int move = moves[random_.below(moves.size())];
      const int other = moves[random_.below(moves.size())];
      if (central && off_centre(other) < off_centre(move)) move = other;
      const State next = game_.play(state, move);
      const auto playable = game_.board().playable(next.filled);
      if ((next.threats & playable) == 0 && !several(next.perils & playable)) state = next;
    }
    return state;
  }

  Label walk(const State& state, Score target, std::vector<Sample>& samples) {
    Game::Nodes children;
    const bool reached = game_.expand(state, target, children).score >= target;
    Label label{.chance = reached ? 1.0F : 0.0F};
    if (!reached && !children.empty()) {
      FixedList<Prospect, Game::Nodes::capacity> prospects;
      for (int i = 0; i < children.size(); ++i) {
        const Step step = children[i].step;
        const Forecast own = forecast(children[i].state, step.forward(target));
        prospects.push_back({step.same_side ? own : own.reversed(), i,
                             habit(game_.board(), state, children[i].move)});
      }
      Prospect& followed = learning::choose(prospects, random_);
      const auto& child = children[followed.index];
      const Label deeper = walk(child.state, child.step.forward(target), samples);
      if (!game_.near_end(child.state, child.step.forward(target))) {
        followed.blend(child.step.same_side ? deeper : deeper.reversed());
      }
      label = learning::back_up(prospects, overlap);
    }
    // The last plies are easy to learn and seldom asked about.
    if (!game_.near_end(state, target) || random_.below(3) == 0) {
      samples.push_back({{game_.board(), state, target}, &frame_, label});
    }
    return label;
  }

  Forecast forecast(const State& state, Score target) {
    if (!game_.near_end(state, target)) return forecaster_(net_, game_.board(), state, target);
    std::uint64_t nodes = 0;
    const bool reached = game_.finish(state, target, nodes) >= target;
    const float work = std::log2(static_cast<float>(nodes));
    return {reached ? 30.0F : -30.0F, work, work};
  }

  Game game_;
  Frame frame_;
  const Network& net_;
  Random& random_;
  Forecaster<std::uint64_t> forecaster_;
};

}  // namespace gamesolve::connect4
