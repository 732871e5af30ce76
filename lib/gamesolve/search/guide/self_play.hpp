#pragma once

#include <vector>

#include "gamesolve/search/guide/student.hpp"

namespace gamesolve::detail::guide {

/// Teaches a network to evaluate, by TD(lambda) over games in which it looks one ply ahead.
class SelfPlay {
 public:
  SelfPlay(const Tree& tree, const Network& first, int usual_moves);

  /// Plays one game from there, and gives its length.
  int learn(Input from);
  bool is_wide() const { return is_wide_; }

  Student student;

 private:
  /// Values are the mover's: his expected points, or under Scoring::margin the scaled score.
  struct Turn {
    std::vector<Word> input;
    float best = 0;
    float chosen = 0;
    bool explores = false;
    bool same_side = false;
  };

  float value_of(int move);
  float reversed(float value) const { return by_margin_ ? -value : 1 - value; }

  const Tree& tree_;
  bool by_margin_;
  /// A wide game learns faster from many games that weigh a few random moves at each turn.
  bool is_wide_;
  float scale_;
  Reader reader_;
  Random random_;
  Branches moves_;
  std::vector<Turn> turns_;
};

}  // namespace gamesolve::detail::guide
