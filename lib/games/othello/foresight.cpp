#include "gamesolve/games/othello/foresight.hpp"

#include <algorithm>
#include <array>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "gamesolve/search/detail/estimator.hpp"

namespace gamesolve::othello {
namespace {

using Estimator = detail::Estimator<HintedRules>;
constexpr int disc = evaluation_scale;

constexpr std::size_t most_memory = std::size_t{8} << 20;

// The root's search.
constexpr int root_leeway = 2 * disc;
constexpr std::uint64_t least_budget = 4000;
constexpr std::uint64_t least_budget_to_share = 20000;

// The searches that order moves. None may take long, since no limit can interrupt them.
constexpr int order_margin = 6 * disc;
constexpr int order_hopeless_discs = 14;
/// A move needs no exact value if it lies so far below the target or a better move, or so far
/// above.
constexpr int order_below = 8 * disc;
constexpr int order_above = 16 * disc;
constexpr int favourite_bonus = 1500;

/// A larger proof repays a more careful search.
constexpr int root_margin(int empties) {
  return std::clamp(empties - 16, 4, 8) * disc;
}

/// Early in the game there are more moves, and each ply costs more.
constexpr int order_depth(int empties_beyond_first) {
  if (empties_beyond_first > 16) return 2;
  return empties_beyond_first > 12 ? 5 : std::min(1 + empties_beyond_first * 3 / 4, 7);
}

/// As far as the last squares, where the proof is large enough to repay that.
constexpr int root_depth(int empties) {
  return std::min(empties - last_squares + 1, 2 * (empties - 12));
}

}  // namespace

Result<ForesightedRules> ForesightedRules::create(const Setup& setup) {
  const Result<Rules> rules = Rules::create(setup);
  if (!rules) return rules.error();
  return ForesightedRules(*rules);
}

// The root's search leaves good moves all over the top of the tree. Giving it as many nodes at a
// time as the proof has had ends it early, yet never holds up a position that is easy for its size.
void ForesightedRules::prepare(const State& root, const Effort& effort) {
  if (!estimates_) {
    estimates_ = std::make_shared<detail::EstimateTable>(std::min(effort.memory, most_memory));
  }
  if (effort.nodes == 0) return;
  // Helpers run the same search; the table spreads them out. They are stopped as they are joined.
  const auto help = [&](const std::stop_token& over) {
    estimate(root, effort.nodes, [&] { return over.stop_requested(); });
  };
  std::vector<std::jthread> helpers;
  try {
    while (effort.nodes >= least_budget_to_share && std::ssize(helpers) + 1 < effort.threads &&
           !is_estimated(root)) {
      helpers.emplace_back(help);
    }
  } catch (const std::system_error&) {
    // The threads that did start will do.
  }
  estimate(root, effort.nodes, effort.stop);
}

Score ForesightedRules::first_target(const State& root) const {
  // The nearest even score.
  return (estimate(root, 0, {}) + 65 * disc) / (2 * disc) * 2 - 64;
}

bool ForesightedRules::is_estimated(const State& root) const {
  const auto known = Estimator(*this, *estimates_).recall(root);
  return known && known->depth >= root_depth(empties(root));
}

/// Deepens until the budget is spent. The table makes the depths of earlier calls free.
int ForesightedRules::estimate(const State& root, std::uint64_t budget,
                               const std::function<bool()>& stop) const {
  int value = evaluate(root);
  if (!estimates_) return value;
  std::function<bool()> is_over;
  Estimator estimator(*this, *estimates_, root_margin(empties(root)), &is_over);
  is_over = [&] { return estimator.nodes() > std::max(budget, least_budget) || (stop && stop()); };
  const int deepest = root_depth(empties(root));
  for (int depth = 2 + deepest % 2; depth <= deepest; depth += 2) {
    const int deeper = estimator.value_near(root, depth, value, root_leeway);
    if (estimator.stopped()) break;
    value = deeper;
  }
  return value;
}

void ForesightedRules::order_by_search(const State& state, Score target, Children& children) const {
  if (falls_short(state, target, order_hopeless_discs)) {
    return HintedRules::order(state, target, children);
  }
  const int depth = order_depth(empties(state) - searches_from);
  const int line = threshold(target);
  Estimator estimator(*this, *estimates_, order_margin);

  // The move that a deeper search, such as the root's, found good enough.
  Move favourite = pass;
  if (const auto known = estimator.recall(state);
      known && known->at_least && known->depth > depth + 1 && known->value >= line - 2 * disc) {
    const Moves moves = legal_moves(state);
    if (known->move >= 1 && known->move <= moves.size()) favourite = moves[known->move - 1];
  }

  std::array<Candidate, Children::capacity> candidates;
  FixedList<int, Children::capacity> queue;
  for (const auto& child : children) {
    candidates[queue.size()] = candidate(child, target);
    queue.push_back(queue.size());
  }
  std::ranges::sort(queue, {}, [&](int i) { return std::pair(-candidates[i].surplus, i); });
  int floor = line - order_below;
  for (const int i : queue) {
    const int value = estimator.value(children[i], depth, floor, line + order_above);
    floor = std::max(floor, std::min(value - order_below, line - 2 * disc));
    // The evaluation still has a say, since it tells apart moves that the window does not.
    candidates[i].surplus = value - line + candidates[i].surplus / 4;
    children[i].priority =
        priority(candidates[i]) + (children[i].move == favourite ? favourite_bonus : 0);
  }
}

}  // namespace gamesolve::othello
