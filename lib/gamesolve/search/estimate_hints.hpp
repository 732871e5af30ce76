#pragma once

#include <concepts>
#include <optional>

#include "gamesolve/core/rules.hpp"

// Hints for the depth-limited search, beside `evaluate` in hints.hpp. They shape estimates only, so
// they may be wrong. Without `evaluate`, a state is valued by a guide's network, or until
// there is one by a few random playouts.
namespace gamesolve {

template <class Move>
struct RankedMove {
  Move move;
  int priority;              ///< higher goes first; what the search learns adds up to 1500
  bool is_tactical = false;  ///< goes before all others, and is never reduced
};

template <class R>
using RankedMoves = FixedList<RankedMove<typename R::Move>, MoveList<R>::capacity>;

/// Lists the moves worth a look, at least one, without playing them.
template <class R>
concept HasRankMoves = requires(const R& rules, const StateOf<R>& state, RankedMoves<R>& moves) {
  rules.rank_moves(state, moves);
};

/// Lists the moves of the quiescence search, such as good captures. Their runs must end.
template <class R>
concept HasTacticalMoves = requires(const R& rules, const StateOf<R>& state,
                                    RankedMoves<R>& moves) { rules.tactical_moves(state, moves); };

/// Whether the side to move must answer a threat, as in check. The search is extended there.
template <class R>
concept HasIsForced = requires(const R& rules, const StateOf<R>& state) {
  { rules.is_forced(state) } -> std::convertible_to<bool>;
};

/// The state after a pass, or nothing where passing might be better than every move. It turns on
/// null-move and futility pruning.
template <class R>
concept HasNullMove = requires(const R& rules, const StateOf<R>& state) {
  { rules.null_move(state) } -> std::convertible_to<std::optional<StateOf<R>>>;
};

/// The lead in `evaluate` that doubles the odds of winning. Without it that is 100, or two points
/// under Scoring::margin.
template <class R>
concept HasOddsUnit = requires(const R& rules, const StateOf<R>& state) {
  { rules.odds_unit(state) } -> std::convertible_to<int>;
};

/// A base class of the rules, for a game whose own `order` runs depth-limited searches.
template <class R>
concept HasEstimatingRules = std::derived_from<R, typename R::EstimatingRules>;

}  // namespace gamesolve
