#include "gamesolve/search/closed_set.hpp"

#include <doctest/doctest.h>

#include "gamesolve/analysis/proof/checker.hpp"
#include "gamesolve/analysis/proof/prover.hpp"
#include "search/mazes.hpp"

namespace gamesolve::test {
namespace {

/// Asks every state both questions with one table, first with too few nodes.
template <class R>
void check_sets(const R& rules, std::size_t table_memory) {
  const std::vector<Score> values = endless_values(rules);
  const detail::Knowledge<R> known(rules, 0, {});
  detail::Dfpn<R> proofs(rules, table_memory);
  for (int node = 0; node < rules.nodes; ++node) {
    if (rules.result({node})) continue;
    for (const Score target : {0, 1}) {
      std::optional<Verdict<int>> verdict;
      std::uint64_t nodes = 0;
      for (std::uint64_t budget = 1; !verdict; budget *= 3) {
        verdict = detail::ClosedSet<R>(known, proofs.table(), 1 << 20)
                      .search({node}, target, budget, nodes, [] { return false; });
      }
      const bool reached = values[node] >= target;
      CHECK((verdict->score >= target) == reached);
      if (reached) CHECK(value_of_move(rules, values, node, verdict->move) >= verdict->score);
    }
  }
  for (int node = 0; node < rules.nodes; ++node) {
    if (!rules.result({node})) CHECK(contains(proofs.probe({node}), values[node]));
  }
}

TEST_CASE("closed sets give minimax's answers, and leave no assumption in the table") {
  for (int seed = 0; seed < 40; ++seed) {
    check_sets(Maze{seed, 200}, 1 << 20);
    check_sets(WideMaze{{seed, 200}}, 1 << 20);
  }
  check_sets(Maze{1, 1500}, 0);
}

/// Ties need no turn counter, and every outcome has a proof.
void check_endless_game(const Position& start, Score value) {
  const Position position = start.with_plies_left(max_plies_left);
  CAPTURE(position.variant());
  Solver solver({.memory = 16 << 20, .threads = 1});
  const Solution solution = *solver.solve(position, {.weak = true, .max_nodes = 400'000});
  REQUIRE(solution.outcome == outcome_of(value));
  CHECK_FALSE(solution.tie_by_counter);
  const auto attempt = detail::prove(solver, position, *solution.outcome);
  CHECK(detail::check_proof(attempt->proof.value()).value_or(detail::Hole{}).reason == "");
}

TEST_CASE("the solver proves ties without walking the turn counter down") {
  constexpr int size = 2000;
  const Game wide = make_game<WideMaze>({.name = "wide", .options = {{"seed"}, {"nodes"}}});
  int ties = 0;
  for (int seed = 0; seed < 16; ++seed) {
    const Maze rules{seed, size};
    const Score value = endless_values(WideMaze{rules})[0];
    ties += int{value == 0};
    check_endless_game(Maze::opening(seed, size), endless_values(rules)[0]);
    check_endless_game(*wide.start(rules.options()), value);
  }
  CHECK(ties > 5);
}

}  // namespace
}  // namespace gamesolve::test
