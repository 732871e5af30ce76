#include "gamesolve/analysis/proof/clock_check.hpp"

#include <algorithm>
#include <deque>

#include "gamesolve/core/history.hpp"

namespace gamesolve::detail {

ClockCheck::ClockCheck(const Proof& proof) : proof_(proof) {
  if (!proof.start.has_draw_rules()) return;
  zeroing_.resize(proof.branches.size());
  for (const AnyState* state : proof.start.history()->repeated()) repeated_.insert(state->key());
}

bool ClockCheck::note(const Branch& branch, const Position& after) {
  zeroing_[&branch - proof_.branches.data()] = after.history()->clock == 0;
  return !repeated_.empty() && repeated_.contains(after.key());
}

bool ClockCheck::note_claim(NodeId node, const Position& after) {
  claims_.push_back(node);
  return after.history()->clock > 0;
}

std::vector<int> ClockCheck::worst_clocks() const {
  constexpr int unmet = -1;
  const History& history = *proof_.start.history();
  const int limit = history.rules().claim_clock;
  std::vector<int> clocks(proof_.nodes.size(), unmet);
  std::deque<NodeId> waiting;
  const auto meet = [&](NodeId node, int clock) {
    if (node == no_node) return;
    const bool is_worse =
        proof_.outcome == Outcome::tie ? clock < clocks[node] : clock > clocks[node];
    if (!is_worse && clocks[node] != unmet) return;
    clocks[node] = clock;
    waiting.push_back(node);
  };
  // Whoever is to move at the start has not claimed, and so still has this move.
  for (const Strategy& strategy : proof_.strategies)
    meet(strategy.root, std::min(history.clock, limit - 1));
  for (; !waiting.empty(); waiting.pop_front()) {
    const int later = std::min(clocks[waiting.front()] + 1, limit);
    for (const Branch& branch : proof_.branches_of(waiting.front())) {
      meet(branch.next, is_zeroing(branch) ? 0 : later);
    }
  }
  return clocks;
}

std::optional<Hole> ClockCheck::check() const {
  const bool is_tie = proof_.outcome == Outcome::tie;
  if (!proof_.start.has_draw_rules() || (is_tie && claims_.empty())) return std::nullopt;
  const int limit = proof_.start.history()->rules().claim_clock;
  const std::vector<int> clocks = worst_clocks();
  for (const NodeId node : claims_) {
    if (clocks[node] + 1 >= limit) continue;
    return Hole{"the proof stops, but the game is not over and no draw can be claimed", node};
  }
  for (NodeId node = 0; node < clocks.size() && !is_tie; ++node) {
    for (const Branch& branch : proof_.branches_of(node)) {
      const bool goes_on = branch.next != no_node || branch.last_reply != MoveNames::none;
      if (!goes_on || is_zeroing(branch) || clocks[node] + 1 < limit) continue;
      return Hole{"after " + proof_.names[branch.move] + ", a draw by fifty moves can be claimed",
                  node};
    }
  }
  return std::nullopt;
}

}  // namespace gamesolve::detail
