#include "gamesolve/analysis/selftest/solver_check.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"

namespace gamesolve::detail {
namespace {

using Node = GameGraph::Node;

constexpr std::uint64_t most_nodes = 20'000;
constexpr int longest_counter = 8;

/// An end that comes after the turn counter's is a tie.
Bounds within_counter(const Position& position, Bounds value) {
  const auto cut = [&](Score score) {
    return plies_of(score) > position.plies_left().value_or(max_score) ? 0 : score;
  };
  return {cut(value.lower), cut(value.upper)};
}

/// `what` is the position or one of its moves.
void compare(const GameGraph& graph, const Node& node, const Position& position,
             const std::string& what, Bounds searched, Bounds known) {
  known = within_counter(position, known);
  const bool too_high = searched.lower > known.upper;
  if (!too_high && searched.upper >= known.lower) return;
  std::string sentence = "with its hints the search finds " + what + " worth " +
                         (too_high ? graph.at_least(searched) : graph.at_most(searched));
  if (const auto plies = position.plies_left())
    sentence += " within " + counted(*plies, "ply", "plies");
  sentence += ", but minimax finds " + (too_high ? graph.at_most(known) : graph.at_least(known));
  graph.fail("hints", sentence, {&node});
}

void compare_solution(const GameGraph& graph, const Node& node, const Position& position,
                      const Solution& solution) {
  compare(graph, node, position, "this position", solution.value, node.value);
  for (std::size_t i = 0; i < node.edges.size(); ++i) {
    const std::string& move = node.edges[i].move;
    const Bounds known = graph.value_of(node, node.edges[i]);
    if (move == solution.best_move)
      compare(graph, node, position, in_quotes(move), {.lower = solution.value.lower}, known);
    if (i < solution.moves.size())
      compare(graph, node, position, in_quotes(move), solution.moves[i].value, known);
  }
}

}  // namespace

Result<int> check_solver(GameGraph& graph, SolverOptions options, int count, Random& random,
                         const Limits& limits) {
  options.use_stored = false;
  Solver solver(std::move(options));
  // Most states lie next to the end, where a search has little to get wrong.
  const auto is_deep = [&](const Node& node) {
    return graph.is_valued(node) && std::ranges::any_of(node.edges, [&](const auto& edge) {
             return graph.is_valued(*edge.to);
           });
  };
  std::vector<Node*> nodes = graph.sample(count / 2, is_deep);
  const auto is_exact = [&](const Node& node) { return !node.finished && node.value.exact(); };
  std::ranges::copy(graph.sample(count - count / 2, is_exact), std::back_inserter(nodes));

  int solved = 0;
  for (const Node* node : nodes) {
    if (limits.reached()) break;
    const Position position =
        graph.position(node->state).with_plies_left(1 + random.below(longest_counter));
    bool exact = within_counter(position, node->value).exact();
    for (Query query : {Query{.weak = true}, Query{}, Query{.all = true}}) {
      query.max_nodes = most_nodes;
      graph.focus_on(*node);
      const Result<Solution> solution = solver.solve(position, query.within(limits));
      if (!solution && solution.error().fault != Fault::input) return solution.error();
      if (!solution) graph.fail("solve", solution.error().message, {node});
      compare_solution(graph, *node, position, *solution);
      exact = exact && (solution->exact || query.all);
    }
    solved += int{exact};
  }
  return solved;
}

}  // namespace gamesolve::detail
