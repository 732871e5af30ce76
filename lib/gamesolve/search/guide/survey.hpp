#pragma once

#include <cstdint>
#include <vector>

#include "gamesolve/search/guide/features.hpp"

namespace gamesolve::detail::guide {

/// What random games, from the start and from one position, show of a game's inputs.
class Survey {
 public:
  Survey(const Tree& tree, Input root);

  /// The bits that tell states apart: none that is constant, repeats another, or belongs to a hash.
  /// The legal moves count only if their number often depends on the move before.
  Features features(MoveDetail detail, bool with_target) const;
  /// The mean size of a final score, and at least 1.
  int usual_score() const;
  /// About the mean number of legal moves, and at most 63.
  int usual_moves() const { return static_cast<int>(moves_ / states_); }

 private:
  /// What one bit did.
  struct Column {
    std::uint64_t signature = 0;  ///< the sum of a random number for each state that had it set
    int ones = 0;
    int flips = 0;
  };

  void add(Input state, Input before, std::uint64_t number);
  bool is_hash(int first) const;

  std::vector<Column> columns_;
  std::uint64_t all_ones_ = 0;
  int states_ = 0;
  int uneven_ = 0;  ///< the states in which two random moves left different numbers of replies
  int endings_ = 0;
  std::int64_t scores_ = 0;
  std::int64_t moves_ = 0;
};

/// Sums up a few random games from the start, and so changes with the rules or the layout of their
/// state. Kept guides depend on it, so it must never change.
std::uint64_t fingerprint_of(const Tree& tree);

}  // namespace gamesolve::detail::guide
