#pragma once

#include <string>

#include "gamesolve/core/random.hpp"
#include "gamesolve/search/make_game.hpp"

namespace gamesolve::test {

/// A game drawn from a seed: a graph with transpositions, extra turns, ties and, if `Cycles`,
/// loops. It gives no hints, so it tests the core alone.
template <Scoring Scale, bool Cycles>
struct GraphGame {
  struct State {
    int node;
  };
  using Move = int;
  static constexpr Scoring scoring = Scale;
  static constexpr bool can_cycle = Cycles;

  int seed = 0;
  int nodes = 0;

  static Result<GraphGame> create(const Setup& setup) {
    return GraphGame{*setup.number("seed", 0, 0, 1 << 30), *setup.number("nodes", 200, 1, 1 << 30)};
  }
  Options options() const {
    return {{"seed", {std::to_string(seed)}}, {"nodes", {std::to_string(nodes)}}};
  }
  int drawn(State state, int topic, int limit) const {
    return static_cast<int>(scramble(scramble(seed * 64 + topic) + state.node) % limit);
  }

  State start() const { return {0}; }
  Player turn(State state) const {
    return drawn(state, 0, 2) == 0 ? Player::first : Player::second;
  }
  std::optional<Score> result(State state) const {
    if (state.node < nodes && (state.node == 0 || drawn(state, 1, 12) != 0)) return std::nullopt;
    return Scale == Scoring::margin ? drawn(state, 2, 201) - 100 : drawn(state, 2, 3) - 1;
  }
  FixedList<Move, 4> legal_moves(State state) const {
    FixedList<Move, 4> moves;
    for (int move = 0; move <= drawn(state, 3, 4); ++move) moves.push_back(move);
    return moves;
  }
  State play(State state, Move move) const {
    if (Cycles) return {drawn(state, 4 + move, nodes)};
    return {state.node + 1 + drawn(state, 4 + move, 1 + nodes / 12)};
  }
  std::uint64_t key(State state) const { return state.node; }
  std::string move_name(State /*state*/, Move move) const {
    return {static_cast<char>('a' + move)};
  }
  Result<State> read(const Setup& setup) const { return State{std::stoi(setup.rows[0][0].text)}; }
  Setup write(State state) const { return {.rows = {{{std::to_string(state.node)}}}}; }

  static Position opening(int seed, int nodes = 200) {
    static const Game game =
        make_game<GraphGame>({.name = "graph", .options = {{"seed"}, {"nodes"}}});
    return *game.start(GraphGame{seed, nodes}.options());
  }
};

}  // namespace gamesolve::test
