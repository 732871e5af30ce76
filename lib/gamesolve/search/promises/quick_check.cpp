#include "gamesolve/search/promises/quick_check.hpp"

#include <map>
#include <mutex>
#include <typeindex>

#include "gamesolve/search/promises/boards.hpp"
#include "gamesolve/search/promises/claims.hpp"
#include "gamesolve/search/promises/cycles.hpp"
#include "gamesolve/search/promises/exploration.hpp"
#include "gamesolve/search/promises/keys.hpp"

namespace gamesolve::detail {
namespace {

constexpr Exploration quick_exploration = {.work = 10'000, .region = 400};
constexpr int states_for_claims = 500;
constexpr int states_for_boards = 24;

std::string in_one_line(const BrokenPromise& broken) {
  constexpr std::size_t most_moves = 12;
  const std::string line = "the rules of " + broken.examples.front().position.variant() +
                           " break a promise: " + broken.sentence;
  std::string where;
  for (const Record& example : broken.examples) {
    if (example.moves.size() > most_moves) return line + ". Run selftest to see where";
    where += where.empty() ? ". See" : ", and";
    where += example.moves.empty() ? " the start" : " the position after";
    for (const std::string& move : example.moves) where += ' ' + move;
  }
  return line + where + ", or run selftest";
}

}  // namespace

std::optional<BrokenPromise> quick_check(const Position& root, std::uint64_t seed) {
  GameGraph graph(root);
  return graph.first_broken([&] {
    Random random(seed);
    explore(graph, quick_exploration, random, Limits());
    check_no_cycle(graph);
    check_keys(graph);
    check_boards_briefly(graph, states_for_boards);
    // Preparing takes as long as the game likes.
    if (graph.root().finished || graph.has_hint("prepare")) return;
    const std::unique_ptr<AnyHints> hints = root.state().make_hints();
    check_table_keys(graph, *hints);
    check_claims(graph, *hints, states_for_claims, Limits());
  });
}

Result<void> check_rules_once(const Position& position) {
  if (position.info().trusted) return {};
  // Each board that is read makes a Variant of its own, so that cannot keep the finding.
  static std::mutex lock;
  static std::map<std::pair<std::type_index, std::string>, Result<void>> findings;
  const AnyState& state = position.state();
  const std::pair variant(std::type_index(typeid(state)), position.variant());
  std::unique_lock guard(lock);
  if (const auto known = findings.find(variant); known != findings.end()) return known->second;
  guard.unlock();  // the rules may use a solver of their own
  const std::optional<BrokenPromise> broken = quick_check(position.start());
  guard.lock();
  return findings[variant] = broken ? Error{in_one_line(*broken)} : Result<void>();
}

}  // namespace gamesolve::detail
