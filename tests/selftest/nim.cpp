#include <algorithm>

#include "selftest/flawed.hpp"

namespace gamesolve::test {
namespace {

/// Nim, which is impartial, so that its key needs neither the turn nor the order of the heaps.
struct Nim : Flawed<Nim> {
  static constexpr Scoring scoring = Scoring::margin;
  struct State {
    std::array<int, 4> heaps;
    bool second;
  };
  struct Move {
    int heap;
    int left;
  };

  State start() const { return {{side, side, side - 1, 1}, false}; }
  Player turn(const State& state) const { return player(state.second); }
  FixedList<Move, 36> legal_moves(const State& state) const {
    FixedList<Move, 36> moves;
    for (int heap = 0; heap < 4; ++heap) {
      for (int left = 0; left < state.heaps[heap]; ++left) moves.push_back({heap, left});
    }
    return moves;
  }
  State play(State state, Move move) const {
    state.heaps[move.heap] = move.left;
    return {state.heaps, !state.second};
  }
  std::optional<Score> result(const State& state) const {
    return std::ranges::max(state.heaps) == 0 ? std::optional(-1) : std::nullopt;
  }
  std::uint64_t key(State state) const {
    std::ranges::sort(state.heaps);
    const auto [a, b, c, d] = state.heaps;
    if (is("nim sum")) return a ^ b ^ c ^ d;
    if (is("total")) return a + b + c + d;
    return a << 12 | b << 8 | c << 4 | d;
  }
  std::string move_name(const State& /*state*/, Move move) const {
    return {static_cast<char>('a' + move.heap), static_cast<char>('0' + move.left)};
  }
  Setup write(const State& state) const {
    Setup setup;
    setup.draw({4, 1}, [&](Cell cell) { return '0' + state.heaps[cell.column.index]; });
    return setup;
  }
  Result<State> read(const Setup& setup) const {
    State state{{}, second_moves(setup)};
    for (int heap = 0; heap < 4; ++heap) state.heaps[heap] = std::stoi(setup.rows[0][heap].text);
    return state;
  }
};

}  // namespace

Game nim() {
  return flawed_game<Nim>("nim", {.numbers = true});
}

}  // namespace gamesolve::test
