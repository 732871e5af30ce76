#include "gamesolve/analysis/job_tree.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/search/conclusion.hpp"
#include "gamesolve/search/draw_bounds.hpp"
#include "gamesolve/search/mtdf.hpp"

namespace gamesolve::detail {
namespace {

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
      engine_(root.state().make_engine({.memory = 16 << 20, .threads = 1, .use_stored = false})),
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
  ++size_;
}

Result<JobTree::Node*> JobTree::reach(const std::vector<std::string>& moves) {
  Node* node = &root_;
  for (const std::string& move : moves) {
    expand(*node);
    const auto child = std::ranges::find(node->children, move, &Node::move);
    if (child == node->children.end()) return no_such_move(move, node->position().legal_moves());
    node = &*child;
  }
  return node;
}

Result<void> JobTree::add(const std::vector<std::string>& moves, const JobResult& result) {
  if (moves.empty()) return Error{"a job is at least one move from the position"};
  const Result<Node*> node = reach(moves);
  if (!node) return node.error();
  Facts& facts = *(*node)->facts;
  const Bounds both = facts.value & result.value;
  if (both.lower > both.upper) return conflict(moves);
  facts = {both, facts.too_big || result.stopped};
  (*node)->results.push_back(result);
  ++results_;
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

std::vector<JobTree::Node*> JobTree::worth_trying(const AnyEngine& engine, Node& node,
                                                  Score target) {
  std::vector<Node*> order;
  for (const std::string& move : engine.move_order(node.position().state(), target)) {
    const auto child = std::ranges::find(node.children, move, &Node::move);
    if (child != node.children.end()) order.push_back(&*child);
  }
  return order;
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

bool is_settled(Bounds value, Bounds window) {
  const Bounds open = value & window;
  return open.lower >= open.upper;
}

Bounds window_after(Step step, Bounds window) {
  const Score first = step.forward(window.lower + 1);
  const Score last = step.forward(window.upper);
  return {std::min(first, last) - 1, std::max(first, last)};
}

/// A quiet move may take far longer to value than a quick win takes to find, so the horizon moves
/// out by steps until a win or a loss lies within it.
std::optional<Score> horizon_target(const Position& position, Bounds value) {
  const int plies_left = position.plies_left().value_or(0);
  for (int horizon = 0; horizon < plies_left && value.lower <= 0 && value.upper >= 0;) {
    horizon = std::min(horizon + std::max(2, horizon / 4), plies_left);
    if (value.upper >= win_in(horizon)) return win_in(horizon);
    if (value.lower <= loss_in(horizon)) return loss_in(horizon) + 1;
  }
  return std::nullopt;
}

}  // namespace gamesolve::detail
