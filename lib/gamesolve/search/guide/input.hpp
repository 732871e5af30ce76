#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "gamesolve/search/guide/tree.hpp"
#include "gamesolve/search/hinted.hpp"
#include "gamesolve/search/endgame_hints.hpp"

namespace gamesolve::detail::guide {

/// The games that get a guide: those whose authors have neither ordered their moves nor chosen
/// another way to search them.
template <class R>
concept Guided =
    GameRules<R> && !HasOrder<R> && !hinted::UsesDfpn<R> && !HasPrepare<R> && !HasEndgames<R>;

template <class R>
using InputOf = std::array<Word, (sizeof(StateOf<R>) + 7) / 8 + 1>;

template <class R>
[[gnu::always_inline]] inline InputOf<R> input_of(const R& rules, StateOf<R> state, Score target) {
  InputOf<R> input{};
  // Padding holds whatever was there before, and a run must repeat.
#if __has_builtin(__builtin_clear_padding)
  __builtin_clear_padding(&state);
#endif
  std::memcpy(input.data(), &state, sizeof state);
  input.back() = context_of(scoring_of<R>, rules.turn(state), target);
  return input;
}

template <class R>
StateOf<R> state_of(Input input) {
  std::array<std::byte, sizeof(StateOf<R>)> bytes;
  std::memcpy(bytes.data(), input.data(), bytes.size());
  return std::bit_cast<StateOf<R>>(bytes);
}

template <class R>
Question question_of(const R& rules, const StateOf<R>& state, Score target) {
  const InputOf<R> input = input_of(rules, state, target);
  return {{input.begin(), input.end()}, target};
}

}  // namespace gamesolve::detail::guide
