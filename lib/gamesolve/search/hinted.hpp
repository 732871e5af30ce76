#pragma once

#include <array>
#include <cstring>
#include <type_traits>

#include "gamesolve/core/broken_rules.hpp"
#include "gamesolve/search/hints.hpp"
#include "gamesolve/search/transposition_buckets.hpp"

// Each hint of hints.hpp, or what stands in for it in a game that does not give it.
namespace gamesolve::detail::hinted {

[[noreturn, gnu::cold]] inline void break_promise(const char* sentence) {
  throw BrokenRules(sentence);
}

/// Beyond this a score no longer tells a win's length, and the stack may not last.
inline void check_depth(std::size_t plies) {
  static_assert(max_score / 2 == 15000);
  if (plies < max_score / 2) return;
  break_promise("a game goes on for over 15000 plies; if positions repeat, set can_cycle");
}

template <class R>
MoveList<R> legal_moves(const R& rules, const StateOf<R>& state) {
  MoveList<R> moves = rules.legal_moves(state);
  if (moves.empty()) break_promise("legal_moves() is empty where result() says the game goes on");
  return moves;
}

template <class R>
auto table_key(const R& rules, const StateOf<R>& state) {
  if constexpr (HasTableKey<R>) {
    return rules.table_key(state);
  } else {
    return rules.key(state);
  }
}

template <class R>
using KeyOf = decltype(table_key(std::declval<const R&>(), std::declval<const StateOf<R>&>()));

template <class R>
concept Packs =
    R::key_bits <= PackedBucket::key_bits && R::score_limit <= PackedBucket::score_limit;

template <class R>
using BucketOf = std::conditional_t<Packs<R>, PackedBucket, WideBucket<(sizeof(KeyOf<R>) + 7) / 8>>;

template <class R>
[[gnu::always_inline]] inline typename BucketOf<R>::Address address(const R& rules,
                                                                    const StateOf<R>& state) {
  const auto key = table_key(rules, state);
  static_assert(std::has_unique_object_representations_v<KeyOf<R>>,
                "a key is a std::uint64_t or a std::array of them");
  typename BucketOf<R>::Key words{};
  std::memcpy(&words, &key, sizeof key);
  return BucketOf<R>::address_of(words);
}

template <class R>
Score banked(const R& rules, const StateOf<R>& state) {
  if constexpr (HasBanked<R>) {
    return rules.banked(state);
  } else {
    return 0;
  }
}

/// For Entry::move. It only orders moves, so two may share a number.
template <class R>
int move_number(const R& rules, const StateOf<R>& state, const typename R::Move& move) {
  constexpr unsigned codes = BucketOf<R>::move_codes;
  if constexpr (HasMoveCode<R>) {
    return 1 + static_cast<unsigned>(rules.move_code(state, move)) % codes;
  } else if constexpr (std::has_unique_object_representations_v<typename R::Move>) {
    std::uint64_t word = 0;
    std::memcpy(&word, &move, std::min(sizeof move, sizeof word));
    return 1 + static_cast<int>(word % codes);
  } else {
    return 0;
  }
}

/// What holds for every unfinished game.
template <class R>
inline constexpr Bounds unfinished =
    scoring_of<R> == Scoring::outcome ? Bounds{loss_in(1), win_in(1)} : Bounds{};

template <class R>
Bounds bounds(const R& rules, const StateOf<R>& state, Score target) {
  if constexpr (HasBounds<R>) {
    if (!unfinished<R>.decide(target)) return unfinished<R> & rules.bounds(state, target);
  }
  return unfinished<R>;
}

template <class R>
Bounds score_range(const R& rules, const StateOf<R>& state) {
  if constexpr (HasScoreRange<R>) {
    return unfinished<R> & rules.score_range(state);
  } else {
    return unfinished<R>;
  }
}

struct Unwatched {
  void operator()(const auto& /*child*/) const {}
};

/// expand() by way of candidates() and bounds(). `adding` sees each child just before it is added.
template <class R, class Adding = Unwatched>
Verdict<typename R::Move> expand_by_bounds(const R& rules, const StateOf<R>& state, Score target,
                                           ChildrenOf<R>& children, const Adding& adding = {}) {
  Verdict<typename R::Move> verdict;
  MoveList<R> moves;
  if constexpr (HasCandidates<R>) {
    verdict.score = rules.candidates(state, target, moves);
  } else {
    moves = legal_moves(rules, state);
  }
  for (const auto& move : moves) {
    const StateOf<R> next = rules.play(state, move);
    const Step step = step_between(rules, state, next);
    const std::optional<Score> over = final_score(rules, next);
    const Bounds known =
        step.back(over ? Bounds::exactly(*over) : bounds(rules, next, step.forward(target)));
    if (known.lower >= target) return {known.lower, move};
    if (known.upper < target) {
      verdict.score = std::max(verdict.score, known.upper);
    } else {
      adding(next);
      children.push_back({next, move, step, 0});
    }
  }
  return verdict;
}

template <class R>
Verdict<typename R::Move> expand(const R& rules, const StateOf<R>& state, Score target,
                                 ChildrenOf<R>& children) {
  if constexpr (HasExpand<R>) {
    return rules.expand(state, target, children);
  } else {
    return expand_by_bounds(rules, state, target, children);
  }
}

template <class R>
void order(const R& rules, const StateOf<R>& state, Score target, ChildrenOf<R>& children) {
  if constexpr (HasOrder<R>) {
    rules.order(state, target, children);
  }
}

template <class R>
concept OrdersCheaply = R::orders_cheaply;

template <class R>
concept UsesDfpn = R::uses_proof_numbers;

template <class R>
bool near_end(const R& rules, const StateOf<R>& state, Score target) {
  if constexpr (requires { rules.near_end(state, target); }) {
    return rules.near_end(state, target);
  } else if constexpr (HasNearEnd<R>) {
    return rules.near_end(state);
  } else {
    return false;
  }
}

template <class R>
bool looks_up_children(const R& rules, const StateOf<R>& state, Score target) {
  if constexpr (requires { rules.looks_up_children(state, target); }) {
    return rules.looks_up_children(state, target);
  } else if constexpr (requires { rules.looks_up_children(state); }) {
    return rules.looks_up_children(state);
  } else {
    return true;
  }
}

template <class R>
bool worth_sharing(const R& rules, const StateOf<R>& state) {
  if constexpr (HasWorthSharing<R>) {
    return rules.worth_sharing(state);
  } else {
    return true;
  }
}

template <class R>
inline constexpr int memory_share = [] {
  if constexpr (HasMemoryShare<R>) {
    return R::memory_share;
  } else {
    return 0;
  }
}();

}  // namespace gamesolve::detail::hinted
