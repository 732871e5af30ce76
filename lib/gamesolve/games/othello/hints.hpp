#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "gamesolve/games/othello/last_squares.hpp"
#include "gamesolve/games/othello/network.hpp"
#include "gamesolve/games/othello/quick_order.hpp"
#include "gamesolve/games/othello/rules.hpp"
#include "gamesolve/games/othello/stability.hpp"
#include "gamesolve/search/hints.hpp"

namespace gamesolve::othello {

/// The rules with the hints that look no further than one move. See search/hints.hpp.
class HintedRules : public Rules {
 public:
  using Children = ChildrenOf<Rules>;

  explicit HintedRules(const Rules& rules, const Network& network = trained_network())
      : Rules(rules), network_(&network) {}

  int empties(const State& state) const { return count(field().empty(state.board)); }

  /// The score does not depend on which colour is to move.
  std::array<std::uint64_t, 2> table_key(const State& state) const {
    return {state.board.mine, state.board.theirs};
  }

  Bounds score_range(const State& /*state*/) const { return {-field().cells, field().cells}; }

  /// Stable discs stay with their owner to the end.
  Bounds bounds(const State& state, Score /*target*/) const {
    const Stability stability(field(), state.board);
    return {score_floor(field(), stability.among(state.board.mine)),
            -score_floor(field(), stability.among(state.board.theirs))};
  }

  /// An upper bound, which is worked out only where it is likely to lie below `target`.
  Score stable_ceiling(const State& state, Score target) const {
    const Squares theirs = state.board.theirs;
    if (8 + 2 * empties(state) - score_floor(field(), theirs) >= target) return max_score;
    return -score_floor(field(), Stability(field(), state.board).among(theirs));
  }

  Verdict<Move> expand(const State& state, Score target, Children& children) const {
    const Board board = state.board;
    if (const Score ceiling = stable_ceiling(state, target); ceiling < target) return {ceiling};
    if (state.legal == 0) {
      children.push_back({play(state, pass), pass, Step{}, 0});
      return {};
    }
    Verdict<Move> verdict;
    const Flipper flips(board);
    for (Squares left = state.legal; left != 0; left &= left - 1) {
      const auto square = static_cast<Move>(first_of(left));
      const State next = state_of(board.after(square, flips(square)), opponent(state.turn));
      if (const std::optional<Score> over = result(next)) [[unlikely]] {
        if (-*over > verdict.score) verdict = {-*over, square};
      } else {
        auto& child = children.append();
        child.state = next;
        child.move = square;
        child.step = {};
        child.priority = 0;
      }
    }
    return verdict;
  }

  /// A depth-limited search needs exact scores, which cost more than a proof's bounds.
  bool near_end(const State& state) const { return empties(state) <= 8; }
  Score finish(const State& state, Score target, std::uint64_t& nodes) const {
    return solve_last_squares(field(), state, target, owner_, nodes);
  }

  bool looks_up_children(const State& state) const { return empties(state) > last_squares + 1; }
  bool worth_sharing(const State& state) const { return empties(state) > last_squares; }

  Appraisal appraise(const State& state) const { return {*network_, field(), state}; }
  Score evaluate(const State& state) const {
    return static_cast<Score>(appraise(state).value() * evaluation_scale);
  }

  int odds_unit(const State& state) const { return evaluation_scale * (empties(state) + 2) / 14; }

  void order(const State& state, Score target, Children& children) const {
    const QuickOrder quick(field(), state.board, odd_quadrants(field().empty(state.board)));
    for (auto& child : children) {
      child.priority = unforeseen + quick(child.move, child.state.legal);
    }
    // Where every move is likely to fail, all must be searched, and their order matters little.
    if (empties(state) >= last_squares && !state.hopeless) add_forecasts(state, target, children);
  }

  /// Every score is even, so the line between success and failure runs through an odd number.
  static int threshold(Score target) { return (target - 1) | 1; }

 protected:
  static constexpr int priority_per_bit = 256;
  /// Far below the priority of any move that has a forecast.
  static constexpr int unforeseen = -(1 << 24);

  /// Of a move, by the forecast for the side that answers it.
  static int priority(const Forecast& reply) {
    constexpr float doubt_weight = 1.4F;
    const float cost = std::min(reply.reversed().cost(doubt_weight), 1000.0F);
    return static_cast<int>(-priority_per_bit * cost);
  }

 private:
  /// Takes the moves in their quick order. Once one is likely to serve, those that the quick order
  /// puts well behind it are seldom better, and are not worth a forecast.
  void add_forecasts(const State& state, Score target, Children& children) const {
    constexpr float likely_to_fail = -2.5F;
    constexpr float sure_to_fail = -3;
    const int well_behind = empties(state) >= 13 ? 5 : 2;
    const auto line = static_cast<float>(threshold(1 - target));
    const auto waiting = [](const auto& child) {
      return child.priority < unforeseen / 2 ? child.priority : 2 * unforeseen;
    };
    for (int best = unforeseen, least = 2 * unforeseen;;) {
      auto& child = *std::ranges::max_element(children, {}, waiting);
      const int quick = waiting(child);
      if (quick <= least) return;
      const Forecast reply = appraise(child.state).forecast(line);
      child.priority = priority(reply);
      child.state.hopeless = reply.log_odds < likely_to_fail;
      if (child.priority > best && reply.log_odds < sure_to_fail) least = quick - well_behind;
      best = std::max(best, child.priority);
    }
  }

  const Network* network_;
  Owner owner_;
};

}  // namespace gamesolve::othello
