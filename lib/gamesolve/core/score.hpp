#pragma once

#include <algorithm>
#include <cstdint>

namespace gamesolve {

enum class Player : std::uint8_t { first, second };

constexpr Player opponent(Player player) {
  return player == Player::first ? Player::second : Player::first;
}

/// How a game ends for one side. A game in progress has no outcome.
enum class Outcome : std::int8_t { loss = -1, tie = 0, win = 1 };

/// What a position is worth to the side to move: above zero wins, and more is better.
using Score = int;

/// No score is further from zero.
inline constexpr Score max_score = 30000;

/// What a game's scores mean.
enum class Scoring {
  outcome,  ///< only who wins; the library ranks wins by their length, see win_in
  margin,   ///< the final margin
  speed,    ///< the game's own number, which is higher for a quicker win
};

/// Under Scoring::outcome, the score of a win or a loss that takes so many plies.
constexpr Score win_in(int plies) {
  return max_score - plies;
}
constexpr Score loss_in(int plies) {
  return -win_in(plies);
}
/// The inverse of win_in and loss_in.
constexpr int plies_of(Score score) {
  return max_score - (score < 0 ? -score : score);
}

constexpr Outcome outcome_of(Score score) {
  return static_cast<Outcome>(int{score > 0} - int{score < 0});
}

/// The scores from `lower` to `upper`, both included.
struct Bounds {
  Score lower = -max_score;
  Score upper = max_score;

  static constexpr Bounds exactly(Score score) { return {score, score}; }
  constexpr bool exact() const { return lower == upper; }
  /// Whether they answer "is the score at least `target`?"
  constexpr bool decide(Score target) const { return lower >= target || upper < target; }
  /// The bound that answers it, if they do.
  constexpr Score answer(Score target) const { return lower >= target ? lower : upper; }
  constexpr Bounds operator&(Bounds other) const {
    return {std::max(lower, other.lower), std::min(upper, other.upper)};
  }
  bool operator==(const Bounds&) const = default;
};

/// Carries scores across a move, or across a forced run of moves.
struct Step {
  bool same_side = false;  ///< the side that moved is to move again
  std::int16_t plies = 0;  ///< the mate-distance adjustment; 0 unless Scoring::outcome

  /// What a score after the move is worth before it.
  constexpr Score back(Score later) const {
    const Score adjusted = later > 0   ? std::max(later - plies, 1)
                           : later < 0 ? std::min(later + plies, -1)
                                       : 0;
    return same_side ? adjusted : -adjusted;
  }
  constexpr Bounds back(Bounds later) const {
    const Score a = back(later.lower);
    const Score b = back(later.upper);
    return {std::min(a, b), std::max(a, b)};
  }
  /// The target to test after the move. The move reaches `target` exactly when the position after
  /// it reaches this one (same side), or fails to (other side).
  constexpr Score forward(Score target) const {
    const Score sharpened = target > 1 ? target + plies : target < 0 ? target - plies : target;
    return same_side ? sharpened : 1 - sharpened;
  }
};

}  // namespace gamesolve
