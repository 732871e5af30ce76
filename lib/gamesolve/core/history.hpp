#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/core/any_state.hpp"
#include "gamesolve/core/draw_rules.hpp"

namespace gamesolve::detail {

/// What the draw rules need to know of a game's past: a list of its positions, latest first, that
/// goes back to the last zeroing move. Lists share their tails.
struct History {
  using Pointer = std::shared_ptr<const History>;

  /// With no past. `ply` counts from the first side's first move.
  static Pointer begin(AnyState::Pointer state, int clock, int ply, bool in_force);
  /// The history after a move.
  static Pointer extend(const Pointer& before, const AnyState::Next& next);
  /// The same without the position just before the latest. Its moves no longer replay.
  Pointer without_previous() const;

  const DrawRules& rules() const { return *state->variant().draw_rules; }
  std::optional<DrawRule> claim() const;
  std::optional<DrawRule> automatic_draw() const;
  /// The positions to which one more return allows a claim, in the order of their keys.
  std::vector<const AnyState*> repeated() const;

  Pointer earlier;
  AnyState::Pointer state;
  std::string move;  ///< from `earlier`
  std::size_t hash = 0;
  int clock = 0;
  int ply = 0;
  int occurrences = 1;        ///< of `state`, this one included
  bool has_repeated = false;  ///< repeated() is not empty
  bool in_force = true;       ///< if not, only the counters are kept
};

/// The options `draws`, `halfmove-clock` and `move-number`, as the history of a setup's board.
Result<History::Pointer> read_history(const Setup& setup, AnyState::Pointer state);
void write_history(const History& history, Setup& setup);
/// The warning for a record that goes on with `move` where a rule has ended the game.
Error played_on_after(DrawRule rule, const Token& move);

}  // namespace gamesolve::detail
