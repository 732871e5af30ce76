#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "gamesolve/analysis/proof/checker.hpp"

namespace gamesolve::detail {

/// Holds a proof to the draw rules on every way through it. A win must come before the defender can
/// claim, and a tie that ends in a claim must have the clock for it.
class ClockCheck {
 public:
  /// `proof` must outlive it.
  explicit ClockCheck(const Proof& proof);

  /// Hears of a branch and the unfinished position after its move. True if that position allows a
  /// claim by repetition.
  bool note(const Branch& branch, const Position& after);
  /// Hears that a tie's strategy stops after a move from `node`. False if no clock could allow
  /// that.
  bool note_claim(NodeId node, const Position& after);

  /// After all branches, in a proof that is otherwise sound. The hole has no route.
  std::optional<Hole> check() const;

 private:
  bool is_zeroing(const Branch& branch) const { return zeroing_[&branch - proof_.branches.data()]; }
  /// For each node, the highest clock that it is met with in a win, or the lowest in a tie.
  std::vector<int> worst_clocks() const;

  const Proof& proof_;
  std::unordered_set<std::string> repeated_;
  std::vector<bool> zeroing_;  ///< by branch
  std::vector<NodeId> claims_;
};

}  // namespace gamesolve::detail
