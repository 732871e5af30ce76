#include "gamesolve/search/dfpn.hpp"

#include <doctest/doctest.h>

#include "search/graph_game.hpp"
#include "support/minimax.hpp"

using namespace gamesolve;
using namespace gamesolve::test;

namespace {

using Maze = GraphGame<Scoring::outcome, true>;
constexpr int horizon = 16;

Maze::State state_of(const Position& position) {
  return {std::stoi(position.setup().rows[0][0].text)};
}

/// Asks every state about every distance, `budget` nodes at a time, with one table for all.
void check_maze(int seed, int size, std::size_t memory, std::uint64_t budget) {
  const Maze rules{seed, size};
  detail::Dfpn<Maze> search(rules, memory);
  Minimax minimax;
  Random random(seed);
  for (const Position& position : all_positions(Maze::opening(seed, size))) {
    if (position.ending()) continue;
    const Score value = minimax.value(position.with_plies_left(horizon));
    const int plies = random.below(horizon + 1);
    for (const Score target : {win_in(plies), loss_in(plies) + 1}) {
      std::optional<Score> bound;
      std::uint64_t nodes = 0;
      while (!bound) bound = search.test(state_of(position), target, budget, nodes, {});
      CHECK((*bound >= target) == (value >= target));
      if (*bound >= target && target > 0) {
        const auto next =
            position.with_plies_left(horizon).play(rules.move_name({}, search.proving_move()));
        CHECK(minimax.value(*next) >= target);
      }
      const Bounds known = search.probe(state_of(position));
      CHECK(known.decide(target));
      if (value != 0) CHECK((known & Bounds::exactly(value)).exact());
    }
  }
}

}  // namespace

TEST_CASE("proof numbers give minimax's answers") {
  for (int seed = 0; seed < 8; ++seed) check_maze(seed, 100, 1 << 20, 1 << 30);
}

TEST_CASE("proof numbers resume where they stopped") {
  for (int seed = 0; seed < 8; ++seed) check_maze(seed, 100, 1 << 20, 40);
}

TEST_CASE("proof numbers stay right when their table overflows") {
  for (int seed = 0; seed < 4; ++seed) check_maze(seed, 600, 0, 1 << 30);
}

TEST_CASE("proof numbers obey a stop") {
  const Maze rules{1, 1000};
  detail::Dfpn<Maze> search(rules, 1 << 20);
  std::uint64_t nodes = 0;
  CHECK(!search.test(rules.start(), win_in(200), 1 << 30, nodes, [] { return true; }));
  CHECK(nodes == 1);
}
