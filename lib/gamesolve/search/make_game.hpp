#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "gamesolve/core/game.hpp"
#include "gamesolve/core/rules.hpp"
#include "gamesolve/search/draw_rules_engine.hpp"
#include "gamesolve/search/typed_state.hpp"

// Including this header compiles the search for a game, so do it in one source file.
namespace gamesolve {
namespace detail {

template <class R>
Result<typename TypedState<R>::Rules> make_variant(const Game::Info& info, const Setup& setup) {
  // A batch opens the same rules line after line, and some rules are costly to make.
  thread_local typename TypedState<R>::Rules last;
  thread_local Options last_options;
  const bool reusable = setup.rows.empty();
  if (reusable && last && last->info == info && last_options == setup.options) return last;

  if (auto names = check_option_names(*info, setup, Cyclic<R>, HasDrawRules<R>); !names)
    return names.error();
  typename TypedState<R>::Rules made;
  if constexpr (HasCreate<R>) {
    static_assert(
        requires(const R made_rules) { made_rules.options(); },
        "rules with create() need options(), or a solver would take one variant for another");
    Result<R> rules = R::create(setup);
    if (!rules) return rules.error();
    made = std::make_shared<const TypedVariant<R>>(info, std::move(*rules));
  } else {
    made = std::make_shared<const TypedVariant<R>>(info, R{});
  }
  if (reusable) {
    last = made;
    last_options = setup.options;
  }
  return made;
}

template <class R>
struct Played {
  typename R::State state;
  bool zeroing;
};

/// The history after a record's moves, with a warning in the record if it plays on after a draw.
template <class R>
History::Pointer replay_history(const typename TypedState<R>::Rules& variant,
                                History::Pointer history, const std::vector<Played<R>>& played,
                                const Setup& setup, Record& record) {
  // Most runs between zeroing moves are too short to end a game, and are skipped.
  constexpr std::size_t shortest_draw =
      std::min(2 * (R::draw_rules.end_occurrences - 1), R::draw_rules.end_clock);
  const int first_ply = history->ply;
  bool warned = false;
  for (std::size_t ply = 0; ply < played.size(); ++ply) {
    if (const auto rule = history->automatic_draw(); rule && !std::exchange(warned, true)) {
      record.warnings.push_back(played_on_after(*rule, setup.moves[ply]));
    }
    const bool zeroing = played[ply].zeroing;
    for (std::size_t next = ply + 1; zeroing && next < played.size() && next <= ply + shortest_draw;
         ++next) {
      if (played[next].zeroing) ply = next;
    }
    auto state = std::make_shared<const TypedState<R>>(variant, played[ply].state);
    history = zeroing ? History::begin(std::move(state), 0, first_ply + static_cast<int>(ply) + 1,
                                       history->in_force)
                      : History::extend(history, {record.moves[ply], std::move(state)});
  }
  return history;
}

}  // namespace detail

/// Opens a setup under rules of type R. A game with several such types, one for each kind of
/// board, chooses among them in its own Game::Opener.
template <GameRules R>
Result<Record> open_with(const Game::Info& info, const Setup& setup) {
  static_assert(!detail::Cyclic<R> || detail::scoring_of<R> == Scoring::outcome,
                "a turn counter needs Scoring::outcome");
  const auto variant = detail::make_variant<R>(info, setup);
  if (!variant) return variant.error();
  const R& rules = (*variant)->rules;

  std::optional<int> plies_left;
  if (detail::Cyclic<R> && setup.option("plies-left") != nullptr) {
    const auto counter = setup.number("plies-left", default_plies_left, 0, max_plies_left);
    if (!counter) return counter.error();
    plies_left = *counter;
  }
  std::vector<Error> warnings;
  auto state = detail::read_state(rules, setup, warnings);
  if (!state) return state.error();
  if (auto turn = detail::check_turn(*info, setup, rules.turn(*state)); !turn) return turn.error();

  const auto erased = [&] {
    return std::make_shared<const detail::TypedState<R>>(*variant, *state);
  };
  const detail::AnyState::Pointer first = erased();
  detail::History::Pointer history;
  if constexpr (HasDrawRules<R>) {
    auto stated = detail::read_history(setup, first);
    if (!stated) return stated.error();
    history = std::move(*stated);
  }
  Record record(Position(first, plies_left, history));
  record.comments = setup.comments;
  record.warnings = std::move(warnings);
  record.moves.reserve(setup.moves.size());
  std::vector<detail::Played<R>> played;
  for (const Token& token : setup.moves) {
    const auto move = plies_left == 0 || rules.result(*state)
                          ? detail::move_after_the_end(token.text)
                          : detail::find_move(rules, *state, token.text);
    if (!move) return Error{move.error().message, token.place};
    record.moves.push_back(rules.move_name(*state, *move));
    const typename R::State next = rules.play(*state, *move);
    if constexpr (HasDrawRules<R>) played.push_back({next, rules.is_zeroing(*state, *move)});
    *state = next;
    if (plies_left) --*plies_left;
  }
  if constexpr (HasDrawRules<R>)
    history = detail::replay_history(*variant, history, played, setup, record);
  if (!setup.moves.empty()) record.position = Position(erased(), plies_left, history);
  return record;
}

/// The game that rules of type R define.
template <GameRules R>
Game make_game(GameInfo info) {
  return Game(std::move(info), open_with<R>);
}

}  // namespace gamesolve
