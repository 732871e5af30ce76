#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "gamesolve/core/draw_rules.hpp"
#include "gamesolve/core/fixed_list.hpp"
#include "gamesolve/core/picture.hpp"
#include "gamesolve/core/result.hpp"
#include "gamesolve/core/score.hpp"
#include "gamesolve/core/setup.hpp"

namespace gamesolve {

template <class R>
using StateOf = typename R::State;

template <class R>
concept ReadsSetup = requires(const R& rules, const Setup& setup) {
  { rules.read(setup) } -> std::convertible_to<Result<StateOf<R>>>;
} || requires(const R& rules, const Setup& setup, std::vector<Error>& warnings) {
  { rules.read(setup, warnings) } -> std::convertible_to<Result<StateOf<R>>>;
};

/// What a two-player game must give. States and moves are small plain values.
///
///   start()                 the opening position
///   turn(state)             who is to move; turns need not alternate
///   result(state)           the score for the side to move if the game is over. Under
///                           Scoring::outcome only its sign counts.
///   legal_moves(state)      a FixedList with at least one move; not asked of a finished game
///   play(state, move)       the state after a legal move
///   key(state)              a std::uint64_t or a std::array of them, different for every state
///   move_name(state, move)  a word without spaces
///   read(setup)             checks `setup.rows` and `setup.turn`; not asked when there are no rows
///   write(state)            a Setup with the `rows` that read() takes back
///
/// read() may take a `std::vector<Error>& warnings` too, to mend and warn. The concepts below are
/// what else rules may give. Hints, which only change speed, are in gamesolve/search/hints.hpp.
template <class R>
concept GameRules = requires(const R rules, const typename R::State state, typename R::Move move) {
  requires std::is_trivially_copyable_v<typename R::State>;
  { rules.start() } -> std::same_as<typename R::State>;
  { rules.turn(state) } -> std::same_as<Player>;
  { rules.result(state) } -> std::same_as<std::optional<Score>>;
  { rules.legal_moves(state)[0] } -> std::convertible_to<typename R::Move>;
  { rules.play(state, move) } -> std::same_as<typename R::State>;
  { rules.key(state) } -> std::equality_comparable;
  { rules.move_name(state, move) } -> std::convertible_to<std::string>;
  { rules.write(state) } -> std::same_as<Setup>;
  requires ReadsSetup<R>;
};

/// Scoring::outcome if absent. Scoring::speed also needs `int plies_to_end(state, score)`.
template <class R>
concept HasScoring = requires { typename std::integral_constant<Scoring, R::scoring>; };

/// True if positions can repeat. The library then keeps a turn counter.
template <class R>
concept HasCanCycle = requires { typename std::bool_constant<R::can_cycle>; };

/// Chess's laws on draws, for a game that can cycle and whose turns alternate. The library keeps
/// the clock and the repetitions, and gives the game the options `draws`, `halfmove-clock` and
/// `move-number`. is_dead() tells that nobody can win by any moves.
template <class R>
concept HasDrawRules =
    requires(const R& rules, const StateOf<R>& state, const typename R::Move& move) {
      { R::draw_rules } -> std::convertible_to<DrawRules>;
      { rules.is_zeroing(state, move) } -> std::convertible_to<bool>;
      { rules.is_dead(state) } -> std::convertible_to<bool>;
    };

/// The rules that a setup's options and board ask for. They also need `Options options()`: all that
/// create() takes to make them again.
template <class R>
concept HasCreate = requires(const Setup& setup) {
  { R::create(setup) } -> std::convertible_to<Result<R>>;
};

/// For other spellings of a move, and better reasons, than the names give.
template <class R>
concept HasParseMove = requires(const R& rules, const StateOf<R>& state, std::string_view text) {
  { rules.parse_move(state, text) } -> std::convertible_to<Result<typename R::Move>>;
};

/// For a board that is not drawn as it is written.
template <class R>
concept HasPicture = requires(const R& rules, const StateOf<R>& state) {
  { rules.picture(state) } -> std::convertible_to<Picture>;
};

/// The tiles that a player points at to make a move, in order.
template <class R>
concept HasMoveCells =
    requires(const R& rules, const StateOf<R>& state, const typename R::Move& move) {
      { rules.move_cells(state, move) } -> std::convertible_to<std::optional<std::vector<Cell>>>;
    };

/// An optional list of moves that lead from the start to the state.
template <class R>
concept HasMovesReaching =
    requires(const R& rules, const StateOf<R>& state) { *rules.moves_reaching(state)->begin(); };

template <class R>
using MoveList =
    decltype(std::declval<const R&>().legal_moves(std::declval<const typename R::State&>()));

/// The turn counter of a game that can cycle.
inline constexpr int default_plies_left = 400;
inline constexpr int max_plies_left = 10000;

/// The side that `setup.turn` names, in any letter case, if it is given.
Result<std::optional<Player>> stated_turn(const Setup& setup,
                                          const std::array<std::string, 2>& players = {"X", "O"});

namespace detail {

template <class R>
inline constexpr Scoring scoring_of = [] {
  if constexpr (HasScoring<R>) {
    return R::scoring;
  } else {
    return Scoring::outcome;
  }
}();

template <class R>
concept Cyclic = R::can_cycle;

/// The result of a finished game on the scale that the search uses.
template <class R>
std::optional<Score> final_score(const R& rules, const typename R::State& state) {
  const std::optional<Score> result = rules.result(state);
  if (!result || scoring_of<R> != Scoring::outcome) return result;
  return static_cast<int>(outcome_of(*result)) * win_in(0);
}

/// The step across one move.
template <class R>
Step step_between(const R& rules, const typename R::State& before, const typename R::State& after) {
  return {rules.turn(before) == rules.turn(after), scoring_of<R> == Scoring::outcome};
}

}  // namespace detail
}  // namespace gamesolve
