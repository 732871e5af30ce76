#include "gamesolve/analysis/split.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/search/conclusion.hpp"
#include "gamesolve/search/draw_bounds.hpp"
#include "gamesolve/search/mtdf.hpp"

namespace gamesolve::detail {
namespace {

constexpr std::uint64_t forecast_effort = 200'000;
constexpr Score first_leeway = 3;
constexpr Score close_margin = 6;
constexpr std::size_t most_favourites = 3;

/// An engine that only orders moves and tells what is evident. Where margins count, a wrong guess
/// costs most, so it prepares as it would for a search of `effort` nodes.
std::unique_ptr<AnyEngine> adviser_for(const Position& position, std::uint64_t effort) {
  auto engine =
      position.state().make_engine({.memory = 16 << 20, .threads = 1, .use_stored = false});
  if (position.scoring() == Scoring::margin && !position.ending()) {
    const Query no_limits;
    Monitor monitor(no_limits);
    monitor.nodes = effort;
    engine->prepare(position, monitor);
  }
  return engine;
}

bool is_settled(Bounds value, Bounds window) {
  const Bounds open = value & window;
  return open.lower >= open.upper;
}

Bounds window_after(Step step, Bounds window) {
  const Score first = step.forward(window.lower + 1);
  const Score last = step.forward(window.upper);
  return {std::min(first, last) - 1, std::max(first, last)};
}

Error conflict(const std::vector<std::string>& moves) {
  std::string message = "the results contradict each other about the position";
  if (!moves.empty()) message += " after";
  for (const std::string& move : moves) message += ' ' + move;
  return {message};
}

}  // namespace

std::vector<std::string> JobTree::Node::moves() const {
  if (parent == nullptr) return {};
  std::vector<std::string> line = parent->moves();
  line.push_back(reached.move);
  return line;
}

// The root learns only from its children, so that each bound on it comes with a move.
JobTree::JobTree(const Position& root, JobPlan plan)
    : plan_(plan),
      engine_(adviser_for(root, 0)),
      root_{{"", root.as_root(), {}}, nullptr, 0, &root_facts_} {
  root_facts_.value = with_claim(root, {});
  expand(root_);
}

JobTree::~JobTree() = default;

JobTree::Facts* JobTree::facts_of(const Position& position, int ply) {
  if (const auto ending = position.ending()) {
    const Facts final{Bounds::exactly(ending->value)};
    return &facts_.try_emplace({-1, ending->value, ""}, final).first->second;
  }
  // The ply stands for the turn counter, which the key leaves out.
  CanonicalKey canonical = engine_->canonical_key(position.state());
  const auto [found, is_new] =
      facts_.try_emplace({ply, canonical.banked, canonical.key + position.history_key()});
  Bounds& value = found->second.value;
  if (is_new) value = under_counter(position, engine_->probe(position).value);
  return &found->second;
}

void JobTree::expand(Node& node) {
  if (!node.children.empty() || node.position().ending()) return;
  for (Successor& next : node.position().successors()) {
    Facts* facts = facts_of(next.position, node.ply + 1);
    node.children.push_back({std::move(next), &node, node.ply + 1, facts});
  }
  if (std::ssize(expanded_) == node.ply) expanded_.emplace_back();
  expanded_[node.ply].push_back(&node);
  has_grown_ = true;
}

Result<void> JobTree::add(const std::vector<std::string>& moves, Bounds value, bool stopped) {
  if (moves.empty()) return Error{"a job is at least one move from the position"};
  Node* node = &root_;
  for (const std::string& move : moves) {
    expand(*node);
    const auto child =
        std::ranges::find(node->children, move, [](const Node& each) { return each.reached.move; });
    if (child == node->children.end()) return no_such_move(move, node->position().legal_moves());
    node = &*child;
  }
  const Bounds both = node->facts->value & value;
  if (both.lower > both.upper) return conflict(moves);
  *node->facts = {both, node->facts->too_big || stopped};
  return {};
}

Result<void> JobTree::back_up() {
  for (auto level = expanded_.rbegin(); level != expanded_.rend(); ++level) {
    for (Node* node : *level) {
      Bounds best = Bounds::exactly(-max_score);
      for (const Node& child : node->children) {
        const Bounds worth = child.worth();
        best = {std::max(best.lower, worth.lower), std::max(best.upper, worth.upper)};
      }
      Bounds& value = node->facts->value;
      value = value & with_claim(node->position(), best);
      if (value.lower > value.upper) return conflict(node->moves());
    }
  }
  return {};
}

Result<std::vector<Job>> JobTree::needed() {
  // New nodes may bring facts that settle their parents, so go round until there are none.
  while (!root_.children.empty()) {
    if (Result<void> backed = back_up(); !backed) return backed.error();
    has_grown_ = false;
    asked_.clear();
    jobs_.clear();
    if (plan_.all) {
      for (Node& child : root_.children) ask(child, window_after(child.reached.step, goal()));
    } else {
      ask(root_, goal());
    }
    if (!has_grown_) break;
  }
  return jobs_;
}

/// Where play can cycle, a quiet move may take far longer to value than a quick win takes to find,
/// so the horizon moves out by steps until a win or a loss lies within it.
void JobTree::ask(Node& node, Bounds window) {
  const Bounds value = node.facts->value;
  if (is_settled(value, window)) return;
  const int plies_left = node.position().plies_left().value_or(0);
  for (int horizon = 0; horizon < plies_left && value.lower <= 0 && value.upper >= 0;) {
    horizon = std::min(horizon + std::max(2, horizon / 4), plies_left);
    if (value.upper >= win_in(horizon)) return test(node, win_in(horizon), false);
    if (value.lower <= loss_in(horizon)) return test(node, loss_in(horizon) + 1, true);
  }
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
bool JobTree::goes_to_children(Node& node, Bounds window) {
  if (is_settled(node.facts->value, window)) return false;
  window = window & node.facts->value;
  if (!asked_.emplace(node.facts, window.lower, window.upper).second) return false;
  if (node.ply > 0 && node.ply >= plan_.depth && !node.facts->too_big) {
    jobs_.push_back({node.moves(), window});
    return false;
  }
  expand(node);
  return true;
}

/// Principal variation splitting: the likeliest move is valued first, and then all the others need
/// only be shown to be no better, which they can be at the same time.
void JobTree::find_value(Node& node, Bounds window) {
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
void JobTree::test(Node& node, Score target, bool expected) {
  if (!goes_to_children(node, {target - 1, target})) return;
  const auto [known, is_new] = node.orders.try_emplace(target);
  if (is_new && (expected || is_close(node.position(), target))) {
    known->second = worth_trying(*engine_, node, target);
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

bool JobTree::is_close(const Position& position, Score target) const {
  if (position.scoring() != Scoring::margin) return false;
  const std::optional<Score> guess = engine_->first_target(position.state());
  return guess && *guess >= target - close_margin;
}

std::vector<JobTree::Node*> JobTree::worth_trying(const AnyEngine& engine, Node& node,
                                                  Score target) {
  std::vector<Node*> order;
  for (const std::string& move : engine.move_order(node.position().state(), target)) {
    for (Node& child : node.children) {
      if (child.reached.move == move) order.push_back(&child);
    }
  }
  return order;
}

/// A fresh adviser makes it depend on the position alone, so that each round builds on the last.
const JobTree::Forecast& JobTree::forecast(Node& node) {
  if (node.forecast) return *node.forecast;
  const AnyState& state = node.position().state();
  const std::unique_ptr<AnyEngine> adviser = adviser_for(node.position(), forecast_effort);
  const std::optional<Score> value = adviser->first_target(state);
  expand(node);
  std::vector<Node*> order;
  for (const Score target : {value.value_or(1), 0, adviser->score_range(state).lower + 1}) {
    if (order.empty()) order = worth_trying(*adviser, node, target);
  }
  if (order.empty()) order.push_back(&node.children.front());
  order.resize(std::min(order.size(), most_favourites));
  node.forecast = Forecast{value, std::move(order)};
  return *node.forecast;
}

Solution JobTree::solution() const {
  const Position& position = root_.position();
  const auto valued = [&](Bounds value) {
    Valuation valuation = valuation_of(position, value, plan_.weak);
    // Jobs say nothing of what lies beyond the turn counter.
    if (!position.ending() && position.plies_left()) {
      if (valuation.outcome == Outcome::tie) valuation.draw_rule = position.claimable_draw();
      valuation.tie_by_counter = valuation.outcome == Outcome::tie && !valuation.draw_rule;
    }
    return valuation;
  };
  Solution solution{valued(root_facts_.value)};
  if (!root_.children.empty() && (solution.exact || solution.value.lower >= 0)) {
    const auto at_least = [](const Node& child) { return child.worth().lower; };
    const Node& best = *std::ranges::max_element(root_.children, {}, at_least);
    if (at_least(best) >= solution.value.lower) solution.bounding_move = best.reached.move;
  }
  if (plan_.all) {
    for (const Node& child : root_.children) {
      solution.moves.push_back({valued(child.worth()), child.reached.move});
      solution.exact = solution.exact && solution.moves.back().exact;
    }
  }
  conclude(solution, position);
  return solution;
}

}  // namespace gamesolve::detail
