#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "gamesolve/search/endgame_hints.hpp"
#include "gamesolve/search/guide/tree.hpp"
#include "gamesolve/search/hinted.hpp"
#include "gamesolve/search/move_history.hpp"
#include "gamesolve/search/proof_hints.hpp"

namespace gamesolve::detail::guide {

/// The author has neither ordered the moves nor chosen another way to search them.
template <class R>
concept LearnsOrder = GameRules<R> && !HasOrder<R> && !HasExpand<R> && !hinted::UsesDfpn<R> &&
                      !HasPrepare<R> && !HasEndgames<R>;

template <class R>
concept TriesDfpn =
    LearnsOrder<R> && scoring_of<R> == Scoring::outcome && !Cyclic<R> && !HasUsesProofNumbers<R>;

template <class R>
concept LearnsEvaluation = GameRules<R> && !HasEvaluate<R>;

template <class R>
concept Guided = LearnsOrder<R> || LearnsEvaluation<R>;

template <class R>
using InputOf = std::array<Word, (sizeof(StateOf<R>) + 7) / 8 + move_words + 1>;

/// A bit for each move, which some may share, and their number as a thermometer code.
template <class R>
[[gnu::noinline]] void describe_moves(const R& rules, const StateOf<R>& state, MoveDetail detail,
                                      Word* words) {
  constexpr int prime = 64 * (move_words - 1) - 1;
  const MoveList<R> moves = rules.legal_moves(state);
  const int count = moves.size();
  for (int i = 0; detail == MoveDetail::each && i < count; ++i) {
    const Word bit = word_of(moves[i]) % prime;
    words[bit / 64] |= Word{1} << bit % 64;
  }
  words[move_words - 1] = (Word{1} << std::min(count < 32 ? count : 24 + count / 4, 63)) - 1;
}

/// A finished state has no moves to tell of.
template <class R>
[[gnu::always_inline]] inline InputOf<R> input_of(const R& rules, StateOf<R> state, Score target,
                                                  MoveDetail detail) {
  InputOf<R> input{};
  if (detail != MoveDetail::none) describe_moves(rules, state, detail, &input.back() - move_words);
  input.back() = context_of(scoring_of<R>, rules.turn(state), target);
  // Padding holds whatever was there before, and a run must repeat.
#if __has_builtin(__builtin_clear_padding)
  if constexpr (!std::has_unique_object_representations_v<StateOf<R>>)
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
[[gnu::noinline]] Question question_of(const R& rules, const StateOf<R>& state, Score target) {
  const InputOf<R> input = input_of(rules, state, target, MoveDetail::each);
  return {{input.begin(), input.end()}, target};
}

}  // namespace gamesolve::detail::guide
