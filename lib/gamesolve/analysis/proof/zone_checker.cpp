#include "gamesolve/analysis/proof/zone_checker.hpp"

#include <algorithm>
#include <unordered_map>

#include "gamesolve/core/any_state.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/zone_rules.hpp"

namespace gamesolve::detail {
namespace {

using Points = ZoneRules::Points;

/// A strategy still wins if the defender has up to three more stones: none in the first level, at
/// most one in the second and at most two in the third.
struct CheckedZone : ZoneRules::Danger {
  void add(const Points& points) {
    for (Points& level : levels) level |= points;
  }
  void add(const CheckedZone& other) {
    for (std::size_t i = 0; i < levels.size(); ++i) levels[i] |= other.levels[i];
    is_monotone = is_monotone && other.is_monotone;
  }
  CheckedZone after_free_move() const { return {{{levels[1], levels[2], ~Points()}, is_monotone}}; }
};

/// Walks the strategy depth first, and works out each node's zone from those of its children. Every
/// function gives nothing once it has found a hole.
class ZoneChecker {
 public:
  ZoneChecker(const Proof& proof, ZoneRules& rules)
      : proof_(proof),
        rules_(rules),
        attacker_(proof.strategies.front().side),
        defender_(opponent(attacker_)),
        ways_(proof.nodes.size()),
        is_reached_(proof.nodes.size()) {
    for (const Branch& branch : proof.branches) {
      if (branch.next < ways_.size() && ways_[branch.next] < 2) ++ways_[branch.next];
    }
  }

  std::optional<Hole> run() {
    if (!enter(proof_.strategies.front().root, proof_.start.turn())) return hole_;
    const auto unused = std::ranges::find(is_reached_, false);
    if (unused == is_reached_.end()) return std::nullopt;
    return Hole{"nothing uses this line", static_cast<NodeId>(unused - is_reached_.begin())};
  }

 private:
  using Found = std::optional<CheckedZone>;
  /// The stones, and the side to move.
  using Situation = std::tuple<Points, Points, Player>;

  const std::string& name(Player player) const { return proof_.start.info().player_name(player); }

  std::nullopt_t refuse(std::string reason) {
    hole_ = Hole{std::move(reason), node_};
    for (const MoveNames::Id move : route_) hole_->route.push_back(proof_.names[move]);
    return std::nullopt;
  }

  Found enter(NodeId node, Player mover) {
    if (node == no_node) return refuse("the proof stops, but the game is not over");
    const auto called = [&] { return "node " + std::to_string(node); };
    if (node >= ways_.size()) return refuse(called() + " is missing: is the file cut off?");
    const auto situation = [&] {
      return Situation{rules_.stones(attacker_), rules_.stones(defender_), mover};
    };
    if (is_reached_[node]) {
      const auto known = shared_.find(node);
      if (known != shared_.end() && known->second.first == situation()) return known->second.second;
      return refuse(called() + " stands for another position");
    }
    is_reached_[node] = true;
    const NodeId parent = std::exchange(node_, node);
    const std::span<const Branch> branches = proof_.branches_of(node);
    const Found zone = rules_.empty_points().none() ? refuse("the game is a tie")
                       : mover == attacker_         ? attack(branches)
                                                    : defend(branches);
    node_ = parent;
    if (zone && ways_[node] > 1) shared_.try_emplace(node, situation(), *zone);
    return zone;
  }

  /// Its point, if the move is legal.
  std::optional<int> point_of(MoveNames::Id move, Player mover, Points& grounds) {
    const std::optional<int> point = rules_.point_of(proof_.names[move]);
    if (point && rules_.empty_points()[*point] && rules_.is_allowed(*point, mover, grounds))
      return point;
    return refuse(in_quotes(proof_.names[move]) + " is not a legal move");
  }

  Found attack(std::span<const Branch> branches) {
    if (branches.size() != 1 || branches[0].covers || branches[0].last_reply != MoveNames::none)
      return refuse(name(attacker_) + " is to move, so its strategy must give exactly one move");
    return attack_with(branches[0].move, branches[0].next);
  }

  Found attack_with(MoveNames::Id move, NodeId next) {
    Points needed;
    const std::optional<int> point = point_of(move, attacker_, needed);
    if (!point) return std::nullopt;
    Found zone = CheckedZone();
    if (!rules_.wins(*point, attacker_)) {
      route_.push_back(move);
      rules_.put(*point, attacker_);
      zone = enter(next, defender_);
      rules_.take_back(*point);
      route_.pop_back();
    } else if (next != no_node) {
      return refuse("after " + proof_.names[move] + ", the game is over, but the proof goes on");
    }
    if (zone) zone->add(needed.set(*point));
    return zone;
  }

  Found defend(std::span<const Branch> branches) {
    CheckedZone zone{rules_.danger(defender_)};
    const Points empty = rules_.empty_points();
    for (int point = 0; point < std::ssize(empty); ++point) {
      if (empty[point] && zone.levels[0][point] && rules_.wins(point, defender_))
        return refuse(name(defender_) + " wins with " + rules_.name_of(point));
    }
    Points listed;
    Points open = empty;
    for (const Branch& branch : branches) {
      const bool passes = proof_.names[branch.move] == pass_name;
      const Found later = answer(branch, passes, listed);
      if (!later) return std::nullopt;
      if (branch.covers && !passes && !later->is_monotone) {
        return refuse("the win after " + proof_.names[branch.move] +
                      " may need that stone, so it covers no other move");
      }
      if (branch.covers || passes) open &= later->levels[0];
      // A win at once holds whatever else the defender has.
      const bool is_shifted = (branch.covers || passes) && branch.next != no_node;
      zone.add(is_shifted ? later->after_free_move() : *later);
    }
    open &= ~listed;
    for (int point = 0; open.any(); open.reset(point++)) {
      if (!open[point]) continue;
      Points grounds;
      if (rules_.is_allowed(point, defender_, grounds)) {
        if (std::ranges::none_of(rules_.images_of(point), [&](int image) { return listed[image]; }))
          return refuse("the defence " + rules_.name_of(point) + " is not answered");
        grounds.set();
      }
      zone.add(grounds);
    }
    return zone;
  }

  Found answer(const Branch& branch, bool passes, Points& listed) {
    Points unused;
    const std::optional<int> point =
        passes ? std::nullopt : point_of(branch.move, defender_, unused);
    if (!passes && !point) return std::nullopt;
    route_.push_back(branch.move);
    if (point) rules_.put(*point, defender_);
    const Found zone = branch.last_reply != MoveNames::none
                           ? attack_with(branch.last_reply, no_node)
                           : enter(branch.next, attacker_);
    if (point) rules_.take_back(*point);
    if (point) listed.set(*point);
    route_.pop_back();
    return zone;
  }

  const Proof& proof_;
  ZoneRules& rules_;
  Player attacker_;
  Player defender_;
  std::vector<std::uint8_t> ways_;  ///< to each node, up to 2
  std::vector<bool> is_reached_;
  std::unordered_map<NodeId, std::pair<Situation, CheckedZone>> shared_;
  NodeId node_ = no_node;
  std::vector<MoveNames::Id> route_;
  std::optional<Hole> hole_;
};

}  // namespace

std::optional<Hole> check_zones(const Proof& proof) {
  const std::unique_ptr<ZoneRules> rules = proof.start.state().make_zone_rules();
  if (!rules) return Hole{proof.start.variant() + " has no zones of relevance"};
  if (proof.outcome == Outcome::tie || proof.start.ending())
    return Hole{"zones of relevance prove only the win of an unfinished game"};
  return ZoneChecker(proof, *rules).run();
}

}  // namespace gamesolve::detail
