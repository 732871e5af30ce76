#pragma once

#include <algorithm>
#include <vector>

#include "search/graph_game.hpp"

namespace gamesolve::test {

using Maze = GraphGame<Scoring::outcome, true>;

/// Up to twelve moves, more than an attacker considers at first, and an evaluation that is noise.
/// Turns alternate, which makes ties by endless play common.
struct WideMaze : Maze {
  static constexpr bool uses_proof_numbers = true;

  static Result<WideMaze> create(const Setup& setup) { return WideMaze{*Maze::create(setup)}; }
  FixedList<Move, 12> legal_moves(State state) const {
    FixedList<Move, 12> moves;
    const int count = drawn(state, 21, 5) == 0 ? 6 + drawn(state, 3, 7) : 2;
    for (int move = 0; move < count; ++move) moves.push_back(move);
    return moves;
  }
  Player turn(State state) const { return static_cast<Player>(state.node % 2); }
  State play(State state, Move move) const {
    return {drawn(state, 4 + move, nodes / 2) * 2 + 1 - state.node % 2};
  }
  Score evaluate(State state) const { return drawn(state, 20, 1201) - 600; }
};

/// Every node's value without a turn counter: minimax to one more ply, until nothing changes.
template <class R>
std::vector<Score> endless_values(const R& rules) {
  std::vector<Score> values(rules.nodes);
  for (std::vector<Score> before; before != values;) {
    before = values;
    for (int node = 0; node < rules.nodes; ++node) {
      const std::optional<Score> over = detail::final_score(rules, {node});
      values[node] = over.value_or(-max_score);
      if (over) continue;
      for (const int move : rules.legal_moves({node})) {
        const auto next = rules.play({node}, move);
        const Step step = detail::step_between(rules, {node}, next);
        values[node] = std::max(values[node], step.back(before[next.node]));
      }
    }
  }
  return values;
}

template <class R>
Score value_of_move(const R& rules, const std::vector<Score>& values, int node, int move) {
  const auto next = rules.play({node}, move);
  return detail::step_between(rules, {node}, next).back(values[next.node]);
}

inline bool contains(Bounds bounds, Score value) {
  return bounds.lower <= value && value <= bounds.upper;
}

}  // namespace gamesolve::test
