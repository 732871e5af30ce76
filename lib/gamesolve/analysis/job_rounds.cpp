#include "gamesolve/analysis/job_rounds.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "gamesolve/search/any_engine.hpp"

namespace gamesolve::detail {
namespace {

constexpr std::uint64_t forecast_effort = 200'000;
constexpr Score first_leeway = 3;
constexpr Score close_margin = 6;
constexpr std::size_t most_favourites = 3;

/// An engine that only orders moves. Where margins count, a wrong guess
/// costs most, so it prepares as it would for a search of some size.
std::unique_ptr<AnyEngine> adviser_for(const Position& position) {
  auto engine =
      position.state().make_engine({.memory = 16 << 20, .threads = 1, .use_stored = false});
  if (position.scoring() == Scoring::margin && !position.ending()) {
    const Query no_limits;
    Monitor monitor(no_limits);
    monitor.nodes = forecast_effort;
    engine->prepare(position, monitor);
  }
  return engine;
}

class Round {
 public:
  explicit Round(JobTree& tree) : tree_(tree) {}
  Result<std::vector<Job>> jobs();

 private:
  using Node = JobTree::Node;
  struct Forecast {
    std::optional<Score> value;
    std::vector<Node*> favourites;  ///< the children that are likeliest to be best, in order
  };

  void ask(Node& node, Bounds window);
  void find_value(Node& node, Bounds window);
  void test(Node& node, Score target, bool expected);
  bool is_close(const Position& position, Score target) const;
  bool goes_to_children(Node& node, Bounds window);
  const Forecast& forecast(Node& node);

  JobTree& tree_;
  std::map<const Node*, Forecast> forecasts_;
  std::map<std::pair<const Node*, Score>, std::vector<Node*>> orders_;  ///< by target
  std::set<std::tuple<const JobTree::Facts*, Score, Score>> asked_;
  std::vector<Job> jobs_;
};

Result<std::vector<Job>> Round::jobs() {
  Node& root = tree_.root();
  // New nodes may bring facts that settle their parents, so go round until there are none.
  for (std::size_t size = 0; size != tree_.size();) {
    size = tree_.size();
    if (Result<void> backed = tree_.back_up(); !backed) return backed.error();
    asked_.clear();
    jobs_.clear();
    if (tree_.plan().all) {
      for (Node& child : root.children) ask(child, window_after(child.reached.step, tree_.goal()));
    } else {
      ask(root, tree_.goal());
    }
  }
  return jobs_;
}

void Round::ask(Node& node, Bounds window) {
  const Bounds value = node.facts->value;
  if (is_settled(value, window)) return;
  if (const auto target = horizon_target(node.position(), value))
    return test(node, *target, *target < 0);
  // A narrow window round a guess keeps a bad first move from being valued exactly.
  if (node.position().scoring() == Scoring::margin && forecast(node).value) {
    const Score guess = *forecast(node).value;
    for (Score leeway = first_leeway; leeway < max_score; leeway *= 3) {
      const Bounds near = window & Bounds{guess - leeway, guess + leeway};
      if (!is_settled(value, near)) return find_value(node, near);
    }
  }
  find_value(node, window);
}

/// False if the question is answered, has been asked already, or becomes a job.
bool Round::goes_to_children(Node& node, Bounds window) {
  if (is_settled(node.facts->value, window)) return false;
  window = window & node.facts->value;
  if (!asked_.emplace(node.facts, window.lower, window.upper).second) return false;
  if (node.ply > 0 && node.ply >= tree_.plan().depth && !node.facts->too_big) {
    jobs_.push_back({node.moves(), window});
    return false;
  }
  tree_.expand(node);
  return true;
}

/// Principal variation splitting: the likeliest move is valued first, and then all the others need
/// only be shown to be no better, which they can be at the same time.
void Round::find_value(Node& node, Bounds window) {
  if (!goes_to_children(node, window)) return;
  const Bounds open = window & node.facts->value;
  const auto is_open = [&](const Node& child) { return child.worth().upper > open.lower; };
  const auto holds_lead = [&](const Node& child) { return child.worth().lower >= open.lower; };

  const auto pursue = [&](Node& child) {
    find_value(child, window_after(child.reached.step, open));
  };

  // While no move has reached the window there is no mark to fall below, so the next one is tried.
  const bool has_mark = node.facts->value.lower > window.lower;
  for (Node* favourite : forecast(node).favourites) {
    if (is_open(*favourite)) return pursue(*favourite);
    if (has_mark) break;
  }
  // A move that has passed its test sets the mark only once it is valued.
  const auto passed = std::ranges::find_if(node.children, holds_lead);
  const bool mark_is_firm = std::ranges::any_of(
      node.children, [&](const Node& child) { return holds_lead(child) && !is_open(child); });
  if (!mark_is_firm && passed != node.children.end()) return pursue(*passed);
  for (Node& child : node.children) {
    test(child, child.reached.step.forward(open.lower + 1), !child.reached.step.same_side);
  }
}

/// Asks whether the value reaches `target`. If it is `expected` to, one good move will show it, so
/// few are tried at a time: as many as have failed. Otherwise every move is needed, though in a
/// close case the best goes first, since the rest are wasted if it succeeds.
void Round::test(Node& node, Score target, bool expected) {
  if (!goes_to_children(node, {target - 1, target})) return;
  const auto [known, is_new] = orders_.try_emplace({&node, target});
  if (is_new && (expected || is_close(node.position(), target))) {
    known->second = JobTree::worth_trying(tree_.engine(), node, target);
  }
  std::vector<Node*> order = known->second;
  const auto has_failed = [&](const Node* child) { return child->worth().upper < target; };
  const std::ptrdiff_t failures = std::ranges::count_if(order, has_failed);
  std::ptrdiff_t allowed = std::max<std::ptrdiff_t>(failures, 1);
  if (failures == std::ssize(order) || (!expected && failures > 0)) {
    allowed = std::ssize(node.children);
    order.clear();
    for (Node& child : node.children) order.push_back(&child);
  }
  for (Node* child : order) {
    if (has_failed(child) || allowed-- <= 0) continue;
    const Step step = child->reached.step;
    test(*child, step.forward(target), step.same_side == expected);
  }
}

bool Round::is_close(const Position& position, Score target) const {
  if (position.scoring() != Scoring::margin) return false;
  const std::optional<Score> guess = tree_.engine().first_target(position.state());
  return guess && *guess >= target - close_margin;
}

/// A fresh adviser makes it depend on the position alone, so that each round builds on the last.
const Round::Forecast& Round::forecast(Node& node) {
  if (const auto known = forecasts_.find(&node); known != forecasts_.end()) return known->second;
  const AnyState& state = node.position().state();
  const std::unique_ptr<AnyEngine> adviser = adviser_for(node.position());
  const std::optional<Score> value = adviser->first_target(state);
  tree_.expand(node);
  std::vector<Node*> order;
  for (const Score target : {value.value_or(1), 0, adviser->score_range(state).lower + 1}) {
    if (order.empty()) order = JobTree::worth_trying(*adviser, node, target);
  }
  if (order.empty()) order.push_back(&node.children.front());
  order.resize(std::min(order.size(), most_favourites));
  return forecasts_[&node] = {value, std::move(order)};
}

}  // namespace

Result<std::vector<Job>> next_round(JobTree& tree) {
  return Round(tree).jobs();
}

}  // namespace gamesolve::detail
