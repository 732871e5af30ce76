#pragma once

#include "gamesolve/core/score.hpp"

namespace gamesolve::othello {

/// What a node of the last squares is expected to be. Nineteen in twenty cut-nodes need only their
/// first move, and once that has failed the others are expected to.
enum class Expect { cut, all };

constexpr Expect opposite(Expect expected) {
  return expected == Expect::cut ? Expect::all : Expect::cut;
}

/// The best score among no moves.
inline constexpr Score no_move = -max_score;

}  // namespace gamesolve::othello
