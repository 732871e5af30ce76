#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "gamesolve/games/othello/hints.hpp"
#include "gamesolve/learning/proof_costs.hpp"
#include "model.hpp"

namespace gamesolve::othello {

/// Plays games, and from some of their positions walks down the tree that the solver would search.
/// The last squares are solved exactly; each node above is labelled from its children.
class Sampler {
 public:
  Sampler(int side, const Network& net, Random& random)
      : rules_(Rules(Field(side)), net), random_(random) {}

  void add_game(std::vector<Sample>& samples) {
    State opened = rules_.start();
    for (int ply = 0; ply < rules_.field().side && !rules_.result(opened); ++ply) {
      opened = any_move(opened);
    }
    // The early game matters only when people play the program.
    const int early_walk = 27 + random_.below(80);
    // Beginners and scripts leave boards that good play never does.
    const bool at_random = random_.below(5) == 0;
    const auto next = [&](const State& state) {
      return at_random ? any_move(state) : close_move(state);
    };
    while (!rules_.result(opened) && rules_.empties(opened) > 30) {
      if (rules_.empties(opened) == early_walk) add_walk(opened, samples);
      opened = next(opened);
    }
    for (int ending = 0; ending < 3; ++ending) {
      for (State state = opened; !rules_.result(state) && rules_.empties(state) >= 16;) {
        if (rules_.empties(state) <= 25 || random_.below(6) == 0) add_walk(state, samples);
        state = next(state);
      }
    }
  }

 private:
  using State = Rules::State;
  static constexpr int solved_empties = 9;
  /// Transpositions are rare here.
  static constexpr float overlap = 1.1F;

  struct Finding {
    int value;
    learning::Label label;
  };

  void add_walk(const State& state, std::vector<Sample>& samples) {
    const int likely = rules_.evaluate(state) / evaluation_scale;
    walk(state, likely + random_.below(9) - random_.below(9), samples);
  }

  State any_move(const State& state) {
    const Rules::Moves moves = rules_.legal_moves(state);
    return rules_.play(state, moves[random_.below(moves.size())]);
  }

  /// A good move, but a side that is ahead grows careless, which keeps most games close.
  State close_move(const State& state) {
    if (rules_.evaluate(state) > 10 * evaluation_scale && random_.below(3) == 0) {
      return any_move(state);
    }
    State best = state;
    int least = max_score;
    for (const Rules::Move move : rules_.legal_moves(state)) {
      const State next = rules_.play(state, move);
      const int value = rules_.evaluate(next) + random_.below(4 * evaluation_scale);
      if (value < least) {
        least = value;
        best = next;
      }
    }
    return best;
  }

  Finding walk(const State& state, Score target, std::vector<Sample>& samples) {
    const Finding found = rules_.empties(state) <= solved_empties
                              ? solve(state, target)
                              : look_ahead(state, target, samples);
    const float scale = 64.0F / static_cast<float>(rules_.field().cells);
    samples.push_back({{rules_.field(), state},
                       {scale * static_cast<float>(HintedRules::threshold(target)),
                        scale * static_cast<float>(found.value) / evaluation_scale, found.label}});
    return found;
  }

  /// A bound, found as the solver would find it.
  Score test(const State& state, Score target, std::uint64_t& nodes) const {
    HintedRules::Children children;
    Score best = rules_.expand(state, target, children).score;
    rules_.order(state, target, children);
    std::ranges::sort(children, std::greater{},
                      [](auto& child) { return child.priority * 128 - child.move; });
    for (int i = 0; i < children.size() && best < target; ++i) {
      const State& next = children[i].state;
      best = std::max(best, rules_.near_end(next) ? -rules_.finish(next, 1 - target, nodes)
                                                  : -test(next, 1 - target, nodes));
    }
    return best;
  }

  Finding solve(const State& state, Score target) const {
    std::uint64_t nodes = 1;
    Bounds bounds = rules_.score_range(state);
    const auto narrow = [&](Score asked) {
      const Score bound = test(state, asked, nodes);
      (bound >= asked ? bounds.lower : bounds.upper) = bound;
      return bound >= asked;
    };
    const float chance = narrow(target) ? 1 : 0;
    const float work = std::log2(static_cast<float>(nodes));
    for (Score guess = rules_.evaluate(state) / evaluation_scale; !bounds.exact();) {
      const Score middle = (bounds.lower + bounds.upper) / 2;
      guess = std::clamp(bounds.upper - bounds.lower <= 8 ? middle : guess, bounds.lower + 1,
                         bounds.upper);
      guess = narrow(guess) ? bounds.lower + 4 : bounds.upper - 2;
    }
    return {bounds.lower * evaluation_scale, {chance, work, work}};
  }

  Finding look_ahead(const State& state, Score target, std::vector<Sample>& samples) {
    HintedRules::Children children;
    // Every move is listed only for a target that stable discs cannot rule out.
    const Score ended = rules_.expand(state, -max_score, children).score;
    Finding found =
        children.empty() ? Finding{-max_score, {}} : follow_a_child(children, target, samples);
    found.value = std::max(found.value, ended * evaluation_scale);
    if (ended >= target) found.label = {.chance = 1};
    if (rules_.stable_ceiling(state, target) < target) found.label = {};
    return found;
  }

  Finding follow_a_child(const HintedRules::Children& children, Score target,
                         std::vector<Sample>& samples) {
    FixedList<learning::Prospect, HintedRules::Children::capacity> prospects;
    std::array<int, HintedRules::Children::capacity> values;
    for (int i = 0; i < children.size(); ++i) {
      const Appraisal reply = rules_.appraise(children[i].state);
      values[i] = static_cast<int>(-reply.value() * evaluation_scale);
      const auto line = static_cast<float>(HintedRules::threshold(1 - target));
      prospects.push_back({reply.forecast(line).reversed(), i});
    }
    learning::Prospect& followed = learning::choose(prospects, random_);
    const Finding deeper = walk(children[followed.index].state, 1 - target, samples);
    followed.blend(deeper.label.reversed());
    int& value = values[followed.index];
    value +=
        static_cast<int>(static_cast<float>(-deeper.value - value) * learning::Prospect::td_lambda);
    return {*std::max_element(values.begin(), values.begin() + children.size()),
            learning::back_up(prospects, overlap)};
  }

  HintedRules rules_;
  Random& random_;
};

}  // namespace gamesolve::othello
