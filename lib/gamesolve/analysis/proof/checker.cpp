#include "gamesolve/analysis/proof/checker.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "gamesolve/analysis/proof/clock_check.hpp"
#include "gamesolve/analysis/proof/zone_checker.hpp"
#include "gamesolve/core/ascii.hpp"

namespace gamesolve::detail {
namespace {

/// Why a step is unsound, if it is.
using Flaw = std::optional<std::string>;

class Checker {
 public:
  explicit Checker(const Proof& proof) : proof_(proof), clock_(proof) {}

  std::optional<Hole> run() {
    const std::vector<Player> sides = proof_.sides();
    if (!std::ranges::is_permutation(proof_.strategies, sides, {}, &Strategy::side)) {
      return Hole{sides.size() == 1 ? "this outcome takes one strategy, for " + name(sides[0])
                                    : "a tie takes one strategy for each side"};
    }
    if (proof_.has_zones) return check_zones(proof_);
    visits_.resize(proof_.nodes.size());
    for (const Strategy& strategy : proof_.strategies) {
      if (auto hole = walk(strategy)) return hole;
    }
    const auto unused = std::ranges::find(visits_, false, &Visit::reached);
    if (unused != visits_.end()) {
      return Hole{"nothing uses this line", static_cast<NodeId>(unused - visits_.begin())};
    }
    if (proof_.outcome != Outcome::tie && !proof_.nodes.empty()) {
      if (auto hole = check_progress(proof_.strategies.front().root)) return hole;
    }
    const std::optional<Hole> hole = clock_.check();
    if (!hole) return std::nullopt;
    return hole_at(hole->node, hole->reason);
  }

 private:
  /// How a node was first reached.
  struct Visit {
    std::string key;
    NodeId parent = no_node;
    MoveNames::Id move = MoveNames::none;
    Player side = Player::first;
    bool reached = false;
  };

  const std::string& name(Player player) const { return proof_.start.info().player_name(player); }

  Hole hole_at(NodeId node, std::string reason) const {
    Hole hole{std::move(reason), node};
    for (; visits_[node].parent != no_node; node = visits_[node].parent) {
      hole.route.push_back(proof_.names[visits_[node].move]);
    }
    std::ranges::reverse(hole.route);
    return hole;
  }

  /// Breadth first, so that each node is met with the most plies left that it can have. A side that
  /// does not lose in those does not lose in fewer.
  std::optional<Hole> walk(const Strategy& strategy) {
    side_ = strategy.side;
    const Position& start = proof_.start;
    const bool may_claim = !start.ending() && start.claimable_draw();
    if (may_claim && start.turn() != side_ && proof_.outcome != Outcome::tie)
      return Hole{name(start.turn()) + " can claim a draw"};
    if (may_claim && start.turn() == side_ && proof_.outcome == Outcome::tie &&
        strategy.root == no_node)
      return std::nullopt;
    // A node has no one history, so the walk knows no draw rules. `clock_` applies them to all
    // ways.
    if (Flaw flaw = arrive(start.ending() ? start : start.without_draw_rules(), no_node,
                           {.next = strategy.root})) {
      return Hole{"at the start, " + *flaw};
    }
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const auto& [node, position] = waiting_.front();
      if (Flaw flaw = check_node(node, position)) return hole_at(node, std::move(*flaw));
    }
    return std::nullopt;
  }

  Flaw check_node(NodeId node, const Position& position) {
    const std::span<const Branch> branches = proof_.branches_of(node);
    const auto name_of = [&](const Branch& branch) -> const std::string& {
      return proof_.names[branch.move];
    };
    const std::vector<Successor> legal = position.successors();
    for (const Branch& branch : branches) {
      if (std::ranges::find(legal, name_of(branch), &Successor::move) == legal.end()) {
        return in_quotes(name_of(branch)) + " is not a legal move";
      }
    }
    const bool chooses = position.turn() == side_;
    if (chooses && branches.size() != 1) {
      return name(side_) + " is to move, so its strategy must give exactly one move";
    }
    for (const Successor& next : legal) {
      const auto branch = std::ranges::find(branches, next.move, name_of);
      if (branch == branches.end()) {
        if (!chooses) return "the defence " + next.move + " is not answered";
      } else if (Flaw flaw = arrive(next.position, node, *branch)) {
        return "after " + next.move + ", " + *flaw;
      }
    }
    return std::nullopt;
  }

  Flaw arrive(const Position& position, NodeId parent, const Branch& branch) {
    const bool is_leaf = branch.next == no_node && branch.last_reply == MoveNames::none;
    if (parent != no_node && proof_.start.has_draw_rules() && !position.ending()) {
      const bool repeats = clock_.note(branch, position);
      if (repeats && proof_.outcome != Outcome::tie) return "a draw by repetition can be claimed";
      if (is_leaf && proof_.outcome == Outcome::tie &&
          (repeats || clock_.note_claim(parent, position)))
        return std::nullopt;
    }
    if (is_leaf) return check_end(position);
    if (position.ending()) return "the game is over, but the proof goes on";
    if (branch.next == no_node) return check_last_reply(position, proof_.names[branch.last_reply]);
    const auto node = [&] { return "node " + std::to_string(branch.next); };
    if (branch.next >= visits_.size()) return node() + " is missing: is the file cut off?";
    Visit& visit = visits_[branch.next];
    if (!visit.reached) {
      visit = {position.key(), parent, branch.move, side_, true};
      waiting_.emplace_back(branch.next, position);
    } else if (visit.side != side_) {
      return node() + " belongs to the other side's strategy";
    } else if (visit.key != position.key()) {
      return node() + " stands for another position";
    }
    return std::nullopt;
  }

  Flaw check_last_reply(const Position& position, const std::string& reply) const {
    if (position.turn() != side_) return "it is not " + name(side_) + "'s turn to reply";
    const Result<Successor> last = position.play(reply);
    if (!last || last->move != reply) return in_quotes(reply) + " is not a legal move";
    const Flaw flaw = check_end(last->position);
    return flaw ? "and the reply " + reply + ", " + *flaw : flaw;
  }

  Flaw check_end(const Position& position) const {
    const std::optional<Ending> ending = position.ending();
    if (!ending) return "the proof stops, but the game is not over";
    if (proof_.satisfies(side_, *ending)) return std::nullopt;
    if (ending->winner) return name(side_) + " has lost";
    return ending->by_counter ? "no plies are left, and nobody has won" : "the game is a tie";
  }

  /// A win must come to an end, and before the turn counter does.
  std::optional<Hole> check_progress(NodeId root) const {
    constexpr int unseen = 0;
    constexpr int on_path = -1;
    std::vector<int> longest(proof_.nodes.size(), unseen);
    std::vector<std::pair<NodeId, std::size_t>> path = {{root, 0}};
    while (!path.empty()) {
      const NodeId node = path.back().first;
      const std::span<const Branch> branches = proof_.branches_of(node);
      longest[node] = on_path;
      if (const std::size_t index = path.back().second++; index < branches.size()) {
        const Branch& branch = branches[index];
        if (branch.next == no_node) continue;
        if (longest[branch.next] == unseen) path.emplace_back(branch.next, 0);
        if (longest[branch.next] != on_path) continue;
        return hole_at(node, proof_.names[branch.move] + " closes a cycle, so the win never comes");
      }
      for (const Branch& branch : branches) {
        const int rest = branch.next != no_node ? longest[branch.next]
                                                : int{branch.last_reply != MoveNames::none};
        longest[node] = std::max(longest[node], rest + 1);
      }
      path.pop_back();
    }
    const int allowed = proof_.start.plies_left().value_or(longest[root]);
    if (longest[root] <= allowed) return std::nullopt;
    return Hole{"the win can take " + counted(longest[root], "ply", "plies") +
                ", but plies-left is " + std::to_string(allowed)};
  }

  const Proof& proof_;
  std::vector<Visit> visits_;
  std::deque<std::pair<NodeId, Position>> waiting_;
  ClockCheck clock_;
  Player side_ = Player::first;
};

}  // namespace

std::optional<Hole> check_proof(const Proof& proof) {
  return Checker(proof).run();
}

}  // namespace gamesolve::detail
