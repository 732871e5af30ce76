#pragma once

#include "gamesolve/games/mnk/evaluation.hpp"
#include "gamesolve/games/mnk/gomoku/rules.hpp"
#include "gamesolve/search/hints.hpp"
#include "gamesolve/search/threat_space.hpp"

namespace gamesolve::gomoku {

/// Freestyle's proofs count on a stone never harming its owner, so of its hints only the estimates
/// serve here.
class Hinted : public Rules {
 public:
  static Result<Hinted> create(const Setup& setup);

  Verdict<Move> expand(const State& state, Score target, ChildrenOf<Rules>& children) const;
  /// There are many, and a defender's first move seldom fails.
  bool looks_up_children(const State& /*state*/) const { return false; }
  std::unique_ptr<detail::ThreatSpace> threat_space(std::size_t memory) const;

  Score evaluate(const State& state) const;
  void rank_moves(const State& state, RankedMoves<Rules>& moves) const;

 private:
  explicit Hinted(const Rules& rules) : Rules(rules), lines_(size(), k()) {}

  bool has_room(const Board& board) const;
  void add_children(const State& state, Board& board, Side mover, const Bitboard& moves,
                    bool is_threatened, ChildrenOf<Rules>& children) const;
  mnk::Threats<7> threats(const State& state) const;

  mnk::Lines<7> lines_;
};

}  // namespace gamesolve::gomoku
