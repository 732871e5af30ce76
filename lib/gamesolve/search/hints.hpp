#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "gamesolve/core/rules.hpp"

// Hints are optional members of a game's rules. They change speed, never answers. The search only
// ever asks "is this state's score at least `target`?", and is answered by a bound: one at or above
// `target` is a lower bound, one below it an upper bound. Scores are for the side to move. Under
// Scoring::outcome a target of win_in(n) asks for a win within n plies, 1 for any win, 0 for no
// loss, and loss_in(n) + 1 for surviving n plies. No hint is asked about a finished game. All but
// prepare() are const and run on several threads at once.
//
// Proven facts:
//   Bounds bounds(state, target)      may stop as soon as they decide `target`
//   Bounds score_range(state)         loose bounds that cost nothing; they frame the root's search
//   Score candidates(state, target, MoveList<R>& moves)
//                                     the moves worth trying; returns an upper bound below `target`
//                                     on those left out, or -max_score if a listed one is as good
//   Verdict<Move> expand(state, target, Children<State, Move, N>& children)
//                                     judges all children in one call, in place of candidates() and
//                                     of bounds() on each; N is the capacity of the move list.
//                                     A move may have extra children that are no better than it.
//   bool near_end(state), Score finish(state, target, std::uint64_t& nodes)
//                                     a routine for the last few plies, which bypasses the table;
//                                     near_end() may take the target too
//
// The table:
//   table_key(state)                  shared by states whose scores differ only by banked()
//   Score banked(state)               the part of the score that table_key() leaves out
//   int move_code(state, move)        0 to 1022, the same for matching moves of such states
//   static constexpr int key_bits, score_limit
//                                     keys of up to 50 bits with scores within +-63 get 8-byte
//                                     entries, which hold move codes up to 30
//   bool looks_up_children(state)     false where looking up every child first does not pay; it
//                                     may take the target too
//
// Guesses:
//   void order(state, target, children)
//                                     sets each child's `priority`, and must not move the children
//   static constexpr bool orders_cheaply
//                                     order() may then run while table entries are fetched
//   Score evaluate(state)             a rough score, in 1/evaluation_scale of a point under
//                                     Scoring::margin, else within +-10000
//   Score first_target(state)         where the root's search starts
//   bool worth_sharing(state)         false where a subtree is too small to divide among threads
//
// Before the search:
//   void prepare(root, const Effort&) builds the game's own tables. Called on the solver's copy of
//                                     the rules before a solve, and again as its node count
//                                     doubles.
//   static constexpr int memory_share the percentage of the memory cap kept for them
//   std::span<const std::byte> built_in_book()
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

}  // namespace gamesolve
