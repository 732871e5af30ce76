#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "gamesolve/core/rules.hpp"
#include "gamesolve/search/savable.hpp"

// Hints are optional members of a game's rules, each with a concept below. They change speed, never
// answers. A member that has a hint's name but not its signature does not compile, and
// `static_assert(HasOrder<MyRules>)` or `gamesolve games NAME` shows up a misspelt one.
//
// The search only ever asks "is this state's score at least `target`?", and is answered by a bound:
// one at or above `target` is a lower bound, one below it an upper bound. Scores are for the side
// to move. Under Scoring::outcome a target of win_in(n) asks for a win within n plies, 1 for any
// win, 0 for no loss, and loss_in(n) + 1 for surviving n plies. No hint is asked about a finished
// game. All but prepare() and saved_tables() are const or static, and run on several threads at
// once.
namespace gamesolve {

inline constexpr int evaluation_scale = 128;

/// An unfinished position that a move leads to, perhaps through further forced moves.
template <class State, class Move>
struct Child {
  State state;
  Move move;
  Step step;
  int priority;  ///< higher is searched first; equals keep their order
};

template <class State, class Move, int Capacity>
using Children = FixedList<Child<State, Move>, Capacity>;

template <class R>
using ChildrenOf = Children<typename R::State, typename R::Move, MoveList<R>::capacity>;

/// What expand() found without searching. If `score` reaches the target, it is a lower bound that
/// `move` achieves. If not, it is an upper bound on every move that has no child in the list.
template <class Move>
struct Verdict {
  Score score = -max_score;
  Move move{};
};

/// What prepare() may spend.
struct Effort {
  std::uint64_t nodes = 0;  ///< searched so far for this position
  std::size_t memory = 0;   ///< for the game's own tables in all
  int threads = 1;
  std::function<bool()> stop;  ///< ask it every few milliseconds, on the calling thread
};

// Proven facts.

/// Bounds on the score. It may stop as soon as they decide `target`.
template <class R>
concept HasBounds = requires(const R& rules, const StateOf<R>& state, Score target) {
  { rules.bounds(state, target) } -> std::convertible_to<Bounds>;
};

/// Loose bounds that cost nothing. They frame the root's search.
template <class R>
concept HasScoreRange = requires(const R& rules, const StateOf<R>& state) {
  { rules.score_range(state) } -> std::convertible_to<Bounds>;
};

/// Lists the moves worth trying. Returns an upper bound below `target` on those left out, or
/// -max_score if a listed one is as good.
template <class R>
concept HasCandidates =
    requires(const R& rules, const StateOf<R>& state, Score target, MoveList<R>& moves) {
      { rules.candidates(state, target, moves) } -> std::convertible_to<Score>;
    };

/// Judges all children in one call, in place of candidates() and of bounds() on each. A move may
/// have extra children that are no better than it.
template <class R>
concept HasExpand =
    requires(const R& rules, const StateOf<R>& state, Score target, ChildrenOf<R>& children) {
      { rules.expand(state, target, children) } -> std::convertible_to<Verdict<typename R::Move>>;
    };

/// Whether finish() takes over from the search. It may take the target too.
template <class R>
concept HasNearEnd = requires(const R& rules, const StateOf<R>& state) {
  { rules.near_end(state) } -> std::convertible_to<bool>;
} || requires(const R& rules, const StateOf<R>& state, Score target) {
  { rules.near_end(state, target) } -> std::convertible_to<bool>;
};

/// A routine for the last few plies, which bypasses the transposition table and adds up its nodes.
template <class R>
concept HasFinish =
    requires(const R& rules, const StateOf<R>& state, Score target, std::uint64_t& nodes) {
      { rules.finish(state, target, nodes) } -> std::convertible_to<Score>;
    };

// The transposition table.

/// A canonical key, shared by states whose scores differ only by banked(), as mirror images do.
template <class R>
concept HasTableKey = requires(const R& rules, const StateOf<R>& state) {
  { rules.table_key(state) } -> std::equality_comparable;
};

/// The part of the score that table_key() leaves out.
template <class R>
concept HasBanked = requires(const R& rules, const StateOf<R>& state) {
  { rules.banked(state) } -> std::convertible_to<Score>;
};

/// From 0 to 1022, and the same for matching moves of states that share a table_key().
template <class R>
concept HasMoveCode =
    requires(const R& rules, const StateOf<R>& state, const typename R::Move& move) {
      { rules.move_code(state, move) } -> std::convertible_to<int>;
    };

/// Two static constants. Keys of up to 50 bits with scores within +-63 get 8-byte entries, which
/// hold move codes up to 30.
template <class R>
concept HasKeyBits = requires {
  typename std::integral_constant<int, R::key_bits>;
  typename std::integral_constant<int, R::score_limit>;
};

/// A static constant, 0 by default. A checkpoint's table entries are left aside once random games
/// show that the keys have changed. Raise this with a change that they would seldom meet.
template <class R>
concept HasKeyVersion = requires { typename std::integral_constant<int, R::key_version>; };

/// False where the enhanced transposition cutoff, which looks up every child first, does not pay.
/// It may take the target too.
template <class R>
concept HasLooksUpChildren = requires(const R& rules, const StateOf<R>& state) {
  { rules.looks_up_children(state) } -> std::convertible_to<bool>;
} || requires(const R& rules, const StateOf<R>& state, Score target) {
  { rules.looks_up_children(state, target) } -> std::convertible_to<bool>;
};

// Guesses.

/// Sets each child's `priority`. It must not move the children.
template <class R>
concept HasOrder = requires(const R& rules, const StateOf<R>& state, Score target,
                            ChildrenOf<R>& children) { rules.order(state, target, children); };

/// A static constant. If true, order() may run while table entries are fetched.
template <class R>
concept HasOrdersCheaply = requires { typename std::bool_constant<R::orders_cheaply>; };

/// A rough score for estimates, see estimate_hints.hpp: in 1/evaluation_scale of a point under
/// Scoring::margin, else within +-10000.
template <class R>
concept HasEvaluate = requires(const R& rules, const StateOf<R>& state) {
  { rules.evaluate(state) } -> std::convertible_to<Score>;
};

/// MTD(f)'s first guess.
template <class R>
concept HasFirstTarget = requires(const R& rules, const StateOf<R>& state) {
  { rules.first_target(state) } -> std::convertible_to<std::optional<Score>>;
};

/// False where a subtree is too small to divide among threads.
template <class R>
concept HasWorthSharing = requires(const R& rules, const StateOf<R>& state) {
  { rules.worth_sharing(state) } -> std::convertible_to<bool>;
};

// Before the search.

/// Builds the game's own tables. Called on the solver's copy of the rules before a solve, and again
/// as its node count doubles.
template <class R>
concept HasPrepare = requires(R& rules, const StateOf<R>& root, const Effort& effort) {
  rules.prepare(root, effort);
};

/// A static constant: the percentage of the memory cap that is kept for those tables.
template <class R>
concept HasMemoryShare = requires { typename std::integral_constant<int, R::memory_share>; };

/// Lets a checkpoint keep those tables. `memory` is Effort::memory. The rules outlive the result.
template <class R>
concept HasSavedTables = requires(R& rules, std::size_t memory) {
  { rules.saved_tables(memory) } -> std::convertible_to<std::unique_ptr<Savable>>;
};

/// The text of an opening book, as `gamesolve book` writes it.
template <class R>
concept HasBuiltInBook = requires(const R& rules) {
  { rules.built_in_book() } -> std::convertible_to<std::span<const std::byte>>;
};

}  // namespace gamesolve
