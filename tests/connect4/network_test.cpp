#include <doctest/doctest.h>

#include <cstdint>
#include <vector>

#include "gamesolve/core/random.hpp"
#include "gamesolve/games/connect4/connect4.hpp"
#include "gamesolve/games/connect4/network_hints.hpp"
#include "gamesolve/search/solver.hpp"

using namespace gamesolve;
using namespace gamesolve::connect4;

namespace {

template <class Shape>
auto random_states(const Rules<Shape>& rules, int count) {
  Random random(1);
  std::vector<typename Rules<Shape>::State> states;
  for (auto state = rules.start(); std::ssize(states) < count;) {
    states.push_back(state);
    const auto moves = rules.legal_moves(state);
    state = rules.play(state, moves[random.below(moves.size())]);
    if (rules.result(state)) state = rules.start();
  }
  return states;
}

}  // namespace

TEST_CASE("vector code agrees with its portable twin") {
  const Rules<StandardShape> rules(Size{7, 6});
  const auto& narrow = rules.board();
  const Board<AnyShape<128>> wide(Size{7, 6});
  for (const auto& state : random_states(rules, 2000)) {
    const Stones<Bits128> twin{state.mover, state.filled, state.threats, state.perils, state.count};
    CHECK(narrow.completions(state.mover) ==
          static_cast<std::uint64_t>(wide.completions(state.mover)));
    const Inputs<std::uint64_t> inputs(narrow, state, 1);
    const Inputs<Bits128> twin_inputs(wide, twin, 1);
    CHECK(std::ranges::equal(inputs.planes, twin_inputs.planes));
    CHECK(inputs.tally_rows == twin_inputs.tally_rows);
  }
}

TEST_CASE("a forecast does not depend on those before it, on whatever board") {
  const auto& net = trained_network();
  Forecaster<Bits128> running;
  for (const Size size : std::vector<Size>{{7, 6}, {6, 7}, {25, 4}, {4, 31}, {16, 7}, {4, 4}}) {
    const Rules<AnyShape<128>> rules(size);
    for (const auto& state : random_states(rules, 300)) {
      const Score target = state.count % 127 - 63;
      CHECK(running(net, rules.board(), state, target).log_odds ==
            Forecaster<Bits128>()(net, rules.board(), state, target).log_odds);
    }
  }
}

TEST_CASE("a quick win on a vast board is found at once") {
  for (const char* size : {"9x6", "8x7", "12x4", "10x9", "16x7"}) {
    INFO(size);
    Position position = *game().start({{"size", {size}}});
    for (const char* move : {"4", "4", "5", "5"}) position = *position.after(move);
    CHECK(Solver({.threads = 1}).solve(position, {.max_nodes = 10000})->plies == 3);
  }
}
