#pragma once

#include "gamesolve/games/dots/rules.hpp"

namespace gamesolve::dots {

/// The order of moves and the evaluation are left to a guide.
struct Hinted : Rules {
  static Result<Hinted> create(const Setup& setup) {
    const Result<Rules> rules = Rules::create(setup);
    if (!rules) return rules.error();
    return Hinted{*rules};
  }

  /// Neither the owners of boxes nor the name of the side to move bear on the rest of the game.
  static std::uint64_t table_key(const State& state) { return state.edges; }
  static Score banked(const State& state) { return lead(state); }

  /// At best, one side gets all the boxes that are left.
  Bounds bounds(const State& state, Score /*target*/) const {
    const int left = size().cells() - std::popcount(state.boxes[0] | state.boxes[1]);
    return {lead(state) - left, lead(state) + left};
  }
};

}  // namespace gamesolve::dots
