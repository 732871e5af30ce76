#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gamesolve/core/any_state.hpp"

namespace gamesolve::detail {

/// What the hints of hints.hpp claim, with their types erased, so that they can be held to minimax.
/// States are unfinished ones of one variant.
class AnyHints {
 public:
  struct TableKey {
    std::string key;
    Score banked = 0;
  };
  /// The hints `key_bits` and `score_limit`.
  struct Packing {
    int key_bits;
    int score_limit;
  };
  /// What candidates() or expand() make of the moves.
  struct Selection {
    Score score = -max_score;
    std::vector<std::string> moves;  ///< those to try, or the one that reaches the target
  };
  /// What finish() says of a child.
  struct Finish {
    AnyState::Pointer state;
    Score target;
    Score bound;
  };

  virtual ~AnyHints() = default;

  /// key() in a game without table_key().
  virtual TableKey table_key(const AnyState& state) const = 0;
  /// Nothing unless the table relies on it.
  virtual std::optional<Packing> packing() const = 0;
  virtual Bounds score_range(const AnyState& state) const = 0;
  virtual Bounds bounds(const AnyState& state, Score target) const = 0;
  /// Nothing in a game with neither hint.
  virtual std::optional<Selection> selection(const AnyState& state, Score target) const = 0;
  /// For each child that a search would hand to finish().
  virtual std::vector<Finish> finishes(const AnyState& state, Score target) const = 0;
};

}  // namespace gamesolve::detail
