#pragma once

#include "gamesolve/games/mnk/rules.hpp"
#include "gamesolve/search/hints.hpp"

// The search only ever asks whether one side, the attacker, wins within some number of moves. On a
// large board the attacker first tries under a handicap, in a game of threats that is far smaller.
// Success there is success in the real game. Failure decides nothing, since the real moves follow.
namespace gamesolve::mnk {

enum class Role : std::uint8_t {
  player,      ///< no handicap
  threatener,  ///< an attacker whose every move must make a four or threaten a chain of them
  threatened,  ///< its opponent
};

template <int Words>
struct RoleState : Rules<Words>::State {
  Role role = Role::player;  ///< of the side to move
  std::uint8_t promise = 0;  ///< how strong the last move looked; only a guide to order
  bool searched_to = false;  ///< reached inside a search, so nobody will see its move
};

template <int Words>
using RoleChildren = Children<RoleState<Words>, std::int16_t, 64 * Words>;

using CellVerdict = Verdict<std::int16_t>;

inline CellVerdict verdict(Score score, int cell = 0) {
  return {score, static_cast<std::int16_t>(cell)};
}

/// The position after a move that does not end the game, with the next side in `role`. `weight`
/// is that of the cell in a Potential.
template <int Words>
Child<RoleState<Words>, std::int16_t> child_of(const RoleState<Words>& state, int cell, Role role,
                                               int weight = 0) {
  const auto promise = static_cast<std::uint8_t>(std::min(weight >> 16, 255));
  return {{{state.other, state.own.with(cell)}, role, promise, true},
          static_cast<std::int16_t>(cell),
          {.plies = 1},
          role == Role::player ? weight : weight + (1 << 30)};
}

}  // namespace gamesolve::mnk
