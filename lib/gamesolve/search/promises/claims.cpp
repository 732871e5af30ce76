#include "gamesolve/search/promises/claims.hpp"

#include <algorithm>
#include <set>

#include "gamesolve/core/ascii.hpp"

namespace gamesolve::detail {
namespace {

using Node = GameGraph::Node;
using Edge = GameGraph::Edge;

class ClaimCheck {
 public:
  ClaimCheck(GameGraph& graph, const AnyHints& hints)
      : graph_(graph),
        hints_(hints),
        selector_(graph.has_hint("expand") ? "expand" : "candidates") {}

  void check(const Node& node) {
    graph_.focus_on(node);
    compare("score_range", node, hints_.score_range(*node.state));
    // A false claim shows at the targets next to the value, and the search asks 0 and 1 first.
    for (const Score target : std::set{node.value.lower, node.value.upper + 1, 0, 1}) {
      if (graph_.unknown_value().decide(target)) continue;
      graph_.focus_on(node);
      compare("bounds", node, hints_.bounds(*node.state, target), target);
      if (const auto selection = hints_.selection(*node.state, target))
        check_selection(node, target, *selection);
      if (node.closed) check_finishes(node, target);
    }
  }

 private:
  [[noreturn]] void fail(const std::string& hint, const Node& node, std::optional<Score> target,
                         const std::string& what) const {
    const std::string asked = target ? ", asked for " + graph_.in_words(*target) + "," : "";
    graph_.fail(hint, "the hint " + hint + "()" + asked + ' ' + what, {&node});
  }

  void compare(const std::string& hint, const Node& node, Bounds claim,
               std::optional<Score> target = {}) const {
    const auto refute = [&](const std::string& claimed, const std::string& found) {
      fail(hint, node, target,
           "says that the side to move gets " + claimed + ", but minimax finds " + found);
    };
    if (claim.lower > node.value.upper)
      refute("at least " + graph_.in_words(claim.lower), graph_.at_most(node.value));
    if (claim.upper < node.value.lower)
      refute("at most " + graph_.in_words(claim.upper), graph_.at_least(node.value));
  }

  Bounds move_value(const Node& node, Score target, const std::string& move) const {
    const auto edge = std::ranges::find(node.edges, move, &Edge::move);
    if (edge != node.edges.end()) return graph_.value_of(node, *edge);
    fail(selector_, node, target, "gives " + in_quotes(move) + ", which is not a legal move");
  }

  void check_selection(const Node& node, Score target, const AnyHints::Selection& kept) const {
    if (kept.score >= target) {
      if (selector_ == "candidates") {
        fail(selector_, node, target,
             "returns " + graph_.in_words(kept.score) + ", which is not below the target");
      }
      const Bounds value = move_value(node, target, kept.moves.front());
      if (value.upper >= kept.score) return;
      fail(selector_, node, target,
           "says that " + in_quotes(kept.moves.front()) + " gets " + graph_.in_words(kept.score) +
               ", but minimax finds " + graph_.at_most(value));
    }
    Score most = kept.score;
    for (const std::string& move : kept.moves)
      most = std::max(most, move_value(node, target, move).upper);
    for (const Edge& edge : node.edges) {
      const Bounds value = graph_.value_of(node, edge);
      if (most >= std::min(value.lower, target)) continue;
      fail(selector_, node, target,
           "leaves out " + in_quotes(edge.move) + ", which gets " + graph_.at_least(value) +
               ": more than the moves that it keeps, and than the bound that it returns");
    }
  }

  void check_finishes(const Node& node, Score target) const {
    for (const AnyHints::Finish& finish : hints_.finishes(*node.state, target)) {
      const Node* child = graph_.find(*finish.state);
      if (child == nullptr) continue;
      const Bounds claim = finish.bound >= finish.target ? Bounds{.lower = finish.bound}
                                                         : Bounds{.upper = finish.bound};
      compare("finish", *child, claim, finish.target);
    }
  }

  GameGraph& graph_;
  const AnyHints& hints_;
  std::string selector_;
};

}  // namespace

void check_claims(GameGraph& graph, const AnyHints& hints, int count, const Limits& limits) {
  ClaimCheck claims(graph, hints);
  const auto is_valued = [&](const Node& node) { return graph.is_valued(node); };
  for (const Node* node : graph.sample(count, is_valued)) {
    if (limits.reached()) return;
    claims.check(*node);
  }
}

}  // namespace gamesolve::detail
