#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <deque>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "gamesolve/search/dfpn_table.hpp"
#include "gamesolve/search/knowledge.hpp"
#include "gamesolve/search/proof_cost.hpp"

namespace gamesolve::detail {

/// Decides whether one side, the defender, can avoid losing for ever in a game that can cycle. It
/// grows a set of positions that has one move for him and every move for the attacker, and takes
/// each to be safe until that is refuted; then he tries another move. When the set is closed he has
/// a strategy that never leaves it. This is Liu and Smolka's local algorithm for fixed points.
///
/// A loss follows from other losses, never from an assumption, so it goes to the table at once.
/// Safety goes there only when the set is closed. So the table holds nothing that depends on a
/// path.
template <class R>
class ClosedSet {
 public:
  using State = typename R::State;
  using Move = typename R::Move;
  using Address = typename Knowledge<R>::Address;

  /// The table's costs guide the defender's choices.
  ClosedSet(const Knowledge<R>& known, DfpnTable<Address>& table, std::size_t memory)
      : known_(known), rules_(known.rules), table_(table), memory_(memory) {}

  /// Answers a target of 0, where the side to move defends, or of 1, where it attacks. Nothing if
  /// the budget or the memory was not enough, or `stop` came first. An object serves once.
  std::optional<Verdict<Move>> search(const State& root, Score target, std::uint64_t budget,
                                      std::uint64_t& nodes, const std::function<bool()>& stop) {
    defender_ = target > 0 ? opponent(rules_.turn(root)) : rules_.turn(root);
    waiting_.push_back(add(root, hinted::address(rules_, root)));
    for (std::uint64_t spent = 0; !waiting_.empty() && nodes_[0].status != Status::decided;) {
      const Index next = waiting_.front();
      waiting_.pop_front();
      if (!is_wanted(next)) continue;
      if (spent == budget || (spent % nodes_between_checks == 0 && (is_full() || stop())))
        return std::nullopt;
      ++spent;
      ++nodes;
      examine(next);
    }
    if (nodes_[0].status == Status::decided) return root_verdict_;
    for (const Node& node : nodes_) {
      if (node.status == Status::assumed) store(node, 0);
    }
    return Verdict<Move>{0, root_verdict_.move};
  }

 private:
  using Index = std::uint32_t;
  static constexpr Index none = std::numeric_limits<Index>::max();
  static constexpr std::uint64_t nodes_between_checks = 64;

  enum class Status : std::uint8_t {
    waiting,  ///< not yet examined
    shelved,  ///< nor will it be, until another move leads to it
    assumed,  ///< safe if the positions that it relies on are
    decided,  ///< whatever becomes of the others
  };
  struct Node {
    State state;
    Address address;
    Index reliance = none;  ///< the first of a list
    Score bound = 0;        ///< if it is decided
    Status status = Status::waiting;
  };
  /// A position whose safety rests on the one in whose list this is.
  struct Reliance {
    Index parent;
    Index next;
  };
  /// A move whose result is not known.
  struct Option {
    State state;
    Address address;
    Move move;
    Step step;
    Index node;
    std::optional<ProofCost> cost;
  };

  Score target_of(const State& state) const { return rules_.turn(state) == defender_ ? 0 : 1; }

  /// Lists double as they grow.
  bool is_full() const {
    const std::size_t bytes =
        nodes_.size() * (sizeof(Node) + sizeof(Index)) +
        (reliances_.size() * sizeof(Reliance) + slots_.size() * sizeof(Index)) * 3;
    return bytes > memory_ || reliances_.size() > none / 2;
  }

  bool is_wanted(Index index) {
    Node& node = nodes_[index];
    if (node.status != Status::waiting) return node.status == Status::assumed;
    for (Index at = node.reliance; at != none; at = reliances_[at].next) {
      if (nodes_[reliances_[at].parent].status != Status::decided) return true;
    }
    if (index != 0) node.status = Status::shelved;
    return index == 0;
  }

  void examine(Index index) {
    const State& state = nodes_[index].state;
    const Score target = target_of(state);
    Verdict<Move> best = list_options(state, target);
    if (best.score >= target || options_.empty()) {
      decide(index, best.score);
    } else if (target > 0) {
      nodes_[index].status = Status::assumed;
      for (const Option& option : options_) rely_on(option, index);
    } else {
      nodes_[index].status = Status::assumed;
      const Option& chosen = choose();
      best.move = chosen.move;
      rely_on(chosen, index);
    }
    if (index == 0) root_verdict_ = best;
  }

  /// Returns the best that the other moves give. The game's own lists of moves are not used, since
  /// a proof must answer every one.
  Verdict<Move> list_options(const State& state, Score target) {
    options_.clear();
    Verdict<Move> best;
    for (const Move& move : hinted::legal_moves(rules_, state)) {
      const State next = rules_.play(state, move);
      const Step step = step_between(rules_, state, next);
      const std::optional<Score> over = final_score(rules_, next);
      Bounds later = over ? Bounds::exactly(*over) : hinted::bounds(rules_, next, target_of(next));
      if (!step.back(later).decide(target)) {
        const Address address = hinted::address(rules_, next);
        const Index node = slot_of(address, target_of(next));
        const auto found = table_.find(address, target_of(next));
        later = later & found.bounds & known_.proven(next, address);
        if (node != none && nodes_[node].status == Status::decided)
          later = later & bounds_of(nodes_[node], nodes_[node].bound);
        if (!step.back(later).decide(target)) {
          options_.push_back({next, address, move, step, node, found.cost});
          continue;
        }
      }
      const Score score = step.back(later).answer(target);
      if (score > best.score) best = {score, move};
      if (score >= target) break;
    }
    return best;
  }

  /// A move back into the set, or else the one that looks easiest to hold.
  const Option& choose() const {
    for (const Option& option : options_) {
      if (option.node != none && nodes_[option.node].status != Status::shelved) return option;
    }
    const Option* chosen = &options_.front();
    float least = std::numeric_limits<float>::infinity();
    for (const Option& option : options_) {
      const ProofCost cost =
          option.cost ? *option.cost
                      : hinted::proof_cost(rules_, option.state, target_of(option.state));
      const float odds =
          option.step.same_side ? cost.proof / cost.disproof : cost.disproof / cost.proof;
      if (odds < least) chosen = &option;
      least = std::min(least, odds);
    }
    return *chosen;
  }

  void rely_on(const Option& option, Index parent) {
    // Two moves may lead to one new position.
    Index index = slot_of(option.address, target_of(option.state));
    if (index == none) {
      index = add(option.state, option.address);
      waiting_.push_back(index);
    } else if (nodes_[index].status == Status::shelved) {
      nodes_[index].status = Status::waiting;
      waiting_.push_back(index);
    }
    reliances_.push_back({parent, nodes_[index].reliance});
    nodes_[index].reliance = static_cast<Index>(reliances_.size() - 1);
  }

  /// Whatever relied on a lost position is examined again before anything new is.
  void decide(Index index, Score bound) {
    Node& node = nodes_[index];
    node.status = Status::decided;
    node.bound = bound;
    store(node, bound);
    const Score target = target_of(node.state);
    if ((bound >= target) != (target > 0)) return;
    for (Index at = node.reliance; at != none; at = reliances_[at].next)
      waiting_.push_front(reliances_[at].parent);
  }

  Bounds bounds_of(const Node& node, Score bound) const {
    return bound >= target_of(node.state) ? Bounds{.lower = bound} : Bounds{.upper = bound};
  }
  void store(const Node& node, Score bound) {
    table_.store({node.address, target_of(node.state), bounds_of(node, bound), {}, 1});
  }

  /// States that share a key may differ in who is to move, and then they are two nodes.
  Index& slot_of(const Address& address, Score target) {
    for (std::size_t at = address.hash;; ++at) {
      Index& slot = slots_[at & (slots_.size() - 1)];
      if (slot == none || (std::memcmp(&nodes_[slot].address, &address, sizeof address) == 0 &&
                           target_of(nodes_[slot].state) == target))
        return slot;
    }
  }

  Index add(const State& state, const Address& address) {
    const auto index = static_cast<Index>(nodes_.size());
    nodes_.push_back({state, address});
    const bool grows = 2 * nodes_.size() > slots_.size();
    if (grows) slots_.assign(2 * slots_.size(), none);
    for (Index i = grows ? 0 : index; i <= index; ++i)
      slot_of(nodes_[i].address, target_of(nodes_[i].state)) = i;
    return index;
  }

  const Knowledge<R>& known_;
  const R& rules_;
  DfpnTable<Address>& table_;
  std::size_t memory_;
  Player defender_ = Player::first;
  std::deque<Node> nodes_;  ///< the root is first
  std::vector<Reliance> reliances_;
  std::vector<Index> slots_ = std::vector<Index>(256, none);  ///< finds a node by its address
  std::deque<Index> waiting_;
  std::vector<Option> options_;
  Verdict<Move> root_verdict_;
};

}  // namespace gamesolve::detail
