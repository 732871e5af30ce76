#include "gamesolve/search/dfpn.hpp"

#include <doctest/doctest.h>

#include "search/mazes.hpp"
#include "support/minimax.hpp"

using namespace gamesolve;
using namespace gamesolve::test;

namespace {

constexpr int horizon = 16;

Maze::State state_of(const Position& position) {
  return {std::stoi(position.setup().rows[0][0].text)};
}

/// Asks every state about every distance, `budget` nodes at a time, with one table for all.
void check_maze(int seed, int size, std::size_t memory, std::uint64_t budget, int threads = 1) {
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
      while (!bound) bound = search.test(state_of(position), target, budget, nodes, {}, threads);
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

/// Asks every state for a win of any length, with one table for all. Only a tie may stay open.
template <class R>
void check_endless(const R& rules, int threads) {
  const std::vector<Score> values = endless_values(rules);
  detail::Dfpn<R> search(rules, 1 << 20);
  for (int node = 0; node < rules.nodes; ++node) {
    if (rules.result({node})) continue;
    for (const Score target : {1, 0}) {
      const bool attacker_wins = (values[node] >= target) == (target > 0);
      std::optional<Score> bound;
      std::uint64_t nodes = 0;
      for (int tries = attacker_wins ? 1000 : 1; tries > 0 && !bound; --tries)
        bound = search.test({node}, target, 500, nodes, {}, threads);
      if (attacker_wins) REQUIRE(bound);
      if (bound) CHECK((*bound >= target) == (values[node] >= target));
      if (bound >= target)
        CHECK(value_of_move(rules, values, node, search.proving_move()) >= *bound);
    }
  }
  for (int node = 0; node < rules.nodes; ++node) {
    if (!rules.result({node})) CHECK(contains(search.probe({node}), values[node]));
  }
}

/// Its evaluation knows who wins.
struct MappedMaze : Maze {
  std::vector<Score> values;
  Score evaluate(State state) const {
    return 500 * static_cast<int>(outcome_of(values[state.node]));
  }
};

template <class R>
std::uint64_t nodes_for_wins(const R& rules, const std::vector<Score>& values) {
  std::uint64_t nodes = 0;
  for (int node = 0; node < rules.nodes; ++node) {
    if (values[node] > 0 && !rules.result({node}))
      detail::Dfpn<R>(rules, 1 << 20).test({node}, 1, 10'000, nodes, {});
  }
  return nodes;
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

TEST_CASE("proof numbers stay right on several threads, while their table grows and overflows") {
  for (int seed = 0; seed < 2; ++seed) {
    check_maze(seed, 300, 1 << 20, 1 << 30, 4);
    check_maze(seed, 300, 0, 1 << 30, 2);
  }
}

TEST_CASE("proof numbers find wins of any length, and conclude nothing from a repetition") {
  for (int seed = 0; seed < 20; ++seed) {
    check_endless(Maze{seed, 150}, seed < 2 ? 3 : 1);
    check_endless(WideMaze{{seed, 150}}, seed < 2 ? 3 : 1);
  }
}

TEST_CASE("proof numbers follow an evaluation") {
  std::uint64_t blind = 0;
  std::uint64_t guided = 0;
  for (int seed = 0; seed < 4; ++seed) {
    const Maze rules{seed, 200};
    const std::vector<Score> values = endless_values(rules);
    blind += nodes_for_wins(rules, values);
    guided += nodes_for_wins(MappedMaze{rules, values}, values);
  }
  CHECK(guided < blind * 3 / 4);
}

TEST_CASE("an attacker's idle moves do not count towards his refutation") {
  std::vector<detail::DfpnBranch> branches;
  branches.reserve(20);
  for (int move = 0; move < 20; ++move)
    branches.push_back({{static_cast<float>(30 - move), 1}, move});
  CHECK(detail::survey_of(branches, true).cost.disproof == 5);
  CHECK(detail::survey_of(branches, true).cheapest == 19);
  CHECK(detail::survey_of(branches, false).cost.disproof == 20);
}

TEST_CASE("what is proven can be carried to another table") {
  const Maze rules{3, 500};
  detail::Dfpn<Maze> search(rules, 1 << 20);
  detail::Dfpn<Maze> resumed(rules, 1 << 20);
  std::uint64_t nodes = 0;
  for (int node = 0; node < 100; ++node) {
    if (!rules.result({node})) search.test({node}, win_in(horizon), 1000, nodes, {});
  }
  search.table().visit(0, search.table().slot_count(),
                       [&](const auto& record) { resumed.table().store(record); });
  CHECK(resumed.table().size() > 50);
  for (int node = 0; node < rules.nodes; ++node)
    CHECK(resumed.probe({node}) == search.probe({node}));
}

TEST_CASE("proof numbers obey a stop") {
  const Maze rules{1, 1000};
  detail::Dfpn<Maze> search(rules, 1 << 20);
  std::uint64_t nodes = 0;
  CHECK(!search.test(rules.start(), win_in(200), 1 << 30, nodes, [] { return true; }));
  CHECK(nodes == 1);
}
