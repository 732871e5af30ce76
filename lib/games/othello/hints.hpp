#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "gamesolve/games/othello/last_squares.hpp"
#include "gamesolve/games/othello/quick_order.hpp"
#include "gamesolve/games/othello/rules.hpp"
#include "gamesolve/games/othello/stability.hpp"
#include "gamesolve/games/othello/weights.hpp"
#include "gamesolve/search/hints.hpp"

namespace gamesolve::othello {

/// The rules with the hints that look no further than one move. See search/hints.hpp.
class HintedRules : public Rules {
 public:
  using Children = ChildrenOf<Rules>;

  explicit HintedRules(const Rules& rules, const Weights& weights = built_in_weights())
      : Rules(rules), weights_(&weights) {}

  int empties(const State& state) const { return count(field().empty(state.board)); }

  /// The score does not depend on which colour is to move.
  std::array<std::uint64_t, 2> table_key(const State& state) const {
    return {state.board.mine, state.board.theirs};
  }

  Bounds score_range(const State& /*state*/) const { return {-field().cells, field().cells}; }

  /// Stable discs stay with their owner to the end.
  Bounds bounds(const State& state, Score /*target*/) const {
    return {-score_ceiling(field(), their_stable_discs(field(), state.board.passed())),
            score_ceiling(field(), their_stable_discs(field(), state.board))};
  }

  Verdict<Move> expand(const State& state, Score target, Children& children) const {
    const Board board = state.board;
    if (stability_may_decide(field(), board, empties(state), target)) {
      const Score ceiling = score_ceiling(field(), their_stable_discs(field(), board));
      if (ceiling < target) return {ceiling};
    }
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

  bool near_end(const State& state) const { return empties(state) <= last_squares; }
  Score finish(const State& state, Score target, std::uint64_t& nodes) const {
    return solve_last_squares(field(), state.board, state.legal, target, nodes);
  }

  bool looks_up_children(const State& state) const { return empties(state) > last_squares + 1; }
  bool worth_sharing(const State& state) const { return empties(state) >= 11; }

  Score evaluate(const State& state) const { return evaluate(prospect_of(state)); }

  void order(const State& state, Score target, Children& children) const {
    if (empties(state) < evaluates_from || falls_short(state, target, 5)) {
      const QuickOrder quick(field(), state.board, odd_quadrants(field().empty(state.board)));
      for (auto& child : children) child.priority = quick(child.move, child.state.legal);
      return;
    }
    for (auto& child : children) child.priority = priority(candidate(child, target));
  }

  /// Every score is even, so the line between success and failure runs through an odd number.
  static int threshold(Score target) { return ((target - 1) | 1) * evaluation_scale; }

  /// Where every move is likely to fail, all must be searched, and their order matters little.
  bool falls_short(const State& state, Score target, int discs) const {
    return evaluate(state) < threshold(target) - discs * evaluation_scale;
  }

  Candidate candidate(const Child<State, Move>& child, Score target) const {
    const Prospect after = prospect_of(child.state);
    return {after, child.move, -evaluate(after) - threshold(target)};
  }
  int priority(const Candidate& move) const { return weights_->move_order(field(), move); }

 private:
  static constexpr int evaluates_from = 11;
  static_assert(evaluation_scale == 128, "the unit of the trained weights");

  Prospect prospect_of(const State& state) const {
    return {state.board, state.legal, moves(state.board.passed()) & field().squares};
  }

  Score evaluate(const Prospect& prospect) const {
    if (field().side == 8) return weights_->evaluation(prospect);
    const Board wide = widened(field(), prospect.board);
    return weights_->evaluation({wide, moves(wide), moves(wide.passed())}) * field().cells / 64;
  }

  const Weights* weights_;
};

}  // namespace gamesolve::othello
