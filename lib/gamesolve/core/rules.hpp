#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>

#include "gamesolve/core/fixed_list.hpp"
#include "gamesolve/core/picture.hpp"
#include "gamesolve/core/result.hpp"
#include "gamesolve/core/score.hpp"
#include "gamesolve/core/setup.hpp"

namespace gamesolve {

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
/// It may also give:
///
///   static constexpr Scoring scoring     Scoring::outcome if absent
///   static constexpr bool can_cycle      positions can repeat, so the library keeps a turn counter
///   static Result<Rules> create(setup)   the rules that a setup's options and board ask for
///   Options options()                    with create(): all that it needs to make these rules
///   again read(setup, std::vector<Error>& warnings)  in place of read(setup), to mend and warn
///   Result<Move> parse_move(state, text) for other spellings and better reasons than names give
///   int plies_to_end(state, score)       required under Scoring::speed
///   Picture picture(state)               if the board is not drawn as it is written
///   std::vector<Cell> move_cells(state, move)   the tiles that a player points at, in order
///   std::optional<std::vector<Move>> moves_reaching(state)   a game that leads to the state
///
/// Hints, which only change speed, are listed in gamesolve/search/hints.hpp.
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
};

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
  if constexpr (requires { R::scoring; }) {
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
