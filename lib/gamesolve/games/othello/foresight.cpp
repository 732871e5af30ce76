#include "gamesolve/games/othello/foresight.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "gamesolve/platform/thread_pool.hpp"
#include "gamesolve/search/estimator.hpp"

namespace gamesolve::othello {
namespace {

using Estimator = detail::Estimator<HintedRules>;
constexpr int disc = evaluation_scale;

constexpr std::size_t most_memory = std::size_t{8} << 20;

// The root's search.
constexpr int root_leeway = 2 * disc;
constexpr std::uint64_t least_budget = 4000;
constexpr std::uint64_t least_budget_to_share = 4000;

// The searches that order moves. None may take long, since no limit can interrupt them.
constexpr int order_margin = 6 * disc;
/// A move needs no exact value if it lies so far below the target or a better move, or so far
/// above.
constexpr int order_below = 8 * disc;
constexpr int order_above = 16 * disc;
constexpr int favourite_bonus = 400;
/// How far a search may better a move's value, in discs.
constexpr float most_surprise = 6;
// As base-2 log odds for the side that answers a move.
constexpr float needs_no_search = -7;
constexpr float likely_to_fail = -4.5F;

/// A larger proof repays a more careful search.
constexpr int root_margin(int empties) {
  return std::clamp(empties - 17, 3, 8) * disc;
}

/// Early in the game there are more moves, and each ply costs more.
constexpr int order_depth(int empties_beyond_first) {
  if (empties_beyond_first > 17) return 2;
  return empties_beyond_first > 13 ? 5 : std::min(1 + empties_beyond_first * 3 / 4, 7);
}

/// A small proof, of so many bits of work, does not repay a deep search.
constexpr int depth_repaid_by(float work) {
  return static_cast<int>(std::clamp((work - 9) * 0.6F, 1.0F, 7.0F));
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
  // Helpers run the same search; the table spreads them out.
  const bool shares = effort.nodes >= least_budget_to_share && !is_estimated(root);
  std::atomic<bool> over = false;
  detail::run_in_parallel(shares ? effort.threads : 1, over, [&](int index) {
    estimate(root, effort.nodes, [&] { return index == 0 ? effort.stop() : over.load(); });
    if (index == 0) over = true;
  });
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

/// The move that a deeper search, such as the root's, found good enough; else `pass`.
Rules::Move ForesightedRules::favourite(const State& state, int line, int depth) const {
  const auto known = Estimator(*this, *estimates_).recall(state);
  if (!known || !known->at_least || known->depth <= depth + 1 || known->value < line - 2 * disc) {
    return pass;
  }
  const Moves moves = legal_moves(state);
  return known->move >= 1 && known->move <= moves.size() ? moves[known->move - 1] : pass;
}

// Forecasts are made again with the values that searches find, for the moves where that might
// change which comes first.
void ForesightedRules::order_by_search(const State& state, Score target, Children& children) const {
  const int deepest = order_depth(empties(state) - searches_from);
  const int line = threshold(target) * disc;
  const auto their_line = static_cast<float>(-threshold(target));
  const Move liked = favourite(state, line, deepest);
  const auto rank = [&](int i, const Forecast& reply) {
    return priority(reply) + (children[i].move == liked ? favourite_bonus : 0);
  };

  std::array<Appraisal, Children::capacity> appraisals;
  std::array<Forecast, Children::capacity> replies;
  FixedList<int, Children::capacity> queue;
  for (int i = 0; i < children.size(); ++i) {
    appraisals[i] = appraise(children[i].state);
    replies[i] = appraisals[i].forecast(their_line);
    children[i].priority = rank(i, replies[i]);
    queue.push_back(i);
  }
  std::ranges::sort(queue, {}, [&](int i) { return std::pair(-children[i].priority, i); });

  const int depth = std::min(deepest, depth_repaid_by(replies[queue[0]].failure_work));
  Estimator estimator(*this, *estimates_, order_margin);
  int floor = line - order_below;
  int best = unforeseen;
  for (const int i : queue) {
    const float glance = appraisals[i].value();
    if (rank(i, appraisals[i].forecast(their_line, glance - most_surprise)) < best) continue;
    if (replies[i].log_odds > needs_no_search) {
      const int value = estimator.value(children[i], depth, floor, line + order_above);
      floor = std::max(floor, std::min(value - order_below, line - 2 * disc));
      // A searched value is surer than those that the network learnt from, so it counts for more.
      // The glance still tells apart moves that the window does not.
      const float surplus =
          1.5F * static_cast<float>(value - line) / disc + (their_line - glance) / 4;
      replies[i] = appraisals[i].forecast(their_line, their_line - surplus);
      children[i].priority = rank(i, replies[i]);
    }
    children[i].state.hopeless = replies[i].log_odds < likely_to_fail;
    best = std::max(best, children[i].priority);
  }
}

}  // namespace gamesolve::othello
