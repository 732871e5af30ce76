#pragma once

#include <algorithm>
#include <vector>

#include "gamesolve/search/hinted.hpp"
#include "gamesolve/search/monitor.hpp"

namespace gamesolve::detail {

/// Ranks moves by a depth-limited search over the `evaluate` hint. It proves nothing.
template <class R>
class DepthLimited {
 public:
  using State = typename R::State;

  DepthLimited(const R& rules, Monitor& monitor) : rules_(rules), monitor_(monitor) {}

  /// Deepens a ply at a time, and keeps the deepest ranking that it finished.
  std::vector<Guess> rank(const State& root, int plies) {
    ChildrenOf<R> children;
    for (const auto& move : rules_.legal_moves(root)) {
      const State next = rules_.play(root, move);
      children.push_back({next, move, step_between(rules_, root, next), 0});
    }
    for (int depth = 0; depth < std::clamp(plies, 1, deepest); ++depth) {
      cut_short_ = false;
      horizon_ = depth + 1;
      ChildrenOf<R> valued = children;
      for (auto& child : valued) {
        child.priority = value_before(child.step, child.state, depth, -unbounded, unbounded);
      }
      if (stopped_) break;
      children = valued;
      if (!cut_short_) break;
    }
    std::vector<Guess> guesses;
    for (const auto& child : children) {
      guesses.push_back({rules_.move_name(root, child.move), child.priority});
    }
    std::ranges::stable_sort(guesses, std::greater{}, &Guess::value);
    for (Guess& guess : guesses) guess.value = to_score(guess.value);
    return guesses;
  }

 private:
  static constexpr int deepest = 64;
  static constexpr int unbounded = 1 << 28;
  static constexpr int certain = 20000;  // above every evaluation

  static int from_score(Score score) {
    if constexpr (scoring_of<R> == Scoring::margin) return score * evaluation_scale;
    if constexpr (scoring_of<R> == Scoring::outcome) return score;
    return score + certain * static_cast<int>(outcome_of(score));
  }
  static Score to_score(int value) {
    if constexpr (scoring_of<R> == Scoring::margin) return value / evaluation_scale;
    if constexpr (scoring_of<R> == Scoring::outcome) return value;
    return value > certain ? value - certain : value < -certain ? value + certain : 0;
  }

  int value_before(Step step, const State& state, int depth, int alpha, int beta) {
    return step.same_side ? value(state, depth, alpha, beta) : -value(state, depth, -beta, -alpha);
  }

  int value(const State& state, int depth, int alpha, int beta) {
    if (const auto over = final_score(rules_, state)) {
      const auto plies = static_cast<std::int16_t>(horizon_ - depth);
      return from_score(scoring_of<R> == Scoring::outcome ? Step{true, plies}.back(*over) : *over);
    }
    if (depth == 0) {
      cut_short_ = true;
      return hinted::evaluate(rules_, state);
    }
    if (++monitor_.nodes % 16 == 0 && monitor_.expired()) stopped_ = true;
    int best = -unbounded;
    for (const auto& move : rules_.legal_moves(state)) {
      if (stopped_ || best >= beta) break;
      const State next = rules_.play(state, move);
      best = std::max(best, value_before(step_between(rules_, state, next), next, depth - 1,
                                         std::max(alpha, best), beta));
    }
    return best;
  }

  const R& rules_;
  Monitor& monitor_;
  int horizon_ = 0;
  bool cut_short_ = false;
  bool stopped_ = false;
};

}  // namespace gamesolve::detail
