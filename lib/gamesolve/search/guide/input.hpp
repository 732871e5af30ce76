#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "gamesolve/search/endgame_hints.hpp"
#include "gamesolve/search/guide/tree.hpp"
#include "gamesolve/search/hinted.hpp"
#include "gamesolve/search/move_history.hpp"

namespace gamesolve::detail::guide {

/// The games that get a guide: those whose authors have neither ordered their moves nor chosen
/// another way to search them.
template <class R>
concept Guided =
    GameRules<R> && !HasOrder<R> && !hinted::UsesDfpn<R> && !HasPrepare<R> && !HasEndgames<R>;

template <class R>
using InputOf = std::array<Word, (sizeof(StateOf<R>) + 7) / 8 + move_words + 1>;

/// A bit for each move, which some may share, and their number as a thermometer code.
template <class R>
[[gnu::noinline]] void describe_moves(const R& rules, const StateOf<R>& state, Word* words) {
  constexpr int bits = 64 * (move_words - 1) - 1;
  const MoveList<R> moves = rules.legal_moves(state);
  for (const auto& move : moves) {
    const Word bit = word_of(move) % bits;
    words[bit / 64] |= Word{1} << bit % 64;
  }
  const int count = moves.size();
  words[move_words - 1] = (Word{1} << std::min(count < 32 ? count : 24 + count / 4, 63)) - 1;
}

/// `with_moves` is only for an unfinished state.
template <class R>
[[gnu::always_inline]] inline InputOf<R> input_of(const R& rules, StateOf<R> state, Score target,
                                                  bool with_moves) {
  InputOf<R> input{};
  if (with_moves) describe_moves(rules, state, &input.back() - move_words);
  input.back() = context_of(scoring_of<R>, rules.turn(state), target);
  // Padding holds whatever was there before, and a run must repeat.
#if __has_builtin(__builtin_clear_padding)
  __builtin_clear_padding(&state);
#endif
  std::memcpy(input.data(), &state, sizeof state);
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
  const InputOf<R> input = input_of(rules, state, target, true);
  return {{input.begin(), input.end()}, target};
}

}  // namespace gamesolve::detail::guide
