#pragma once

#include <string_view>
#include <type_traits>
#include <vector>

#include "gamesolve/search/endgame_hints.hpp"
#include "gamesolve/search/estimate_hints.hpp"
#include "gamesolve/search/hints.hpp"
#include "gamesolve/search/proof_hints.hpp"
#include "gamesolve/search/threat_space.hpp"

// Lists a game's hints, and refuses to compile an optional member that would be passed over.

// FUNCTION(name, concept, signature) and CONSTANT(name, concept, type)
#define GAMESOLVE_HINTS(FUNCTION, CONSTANT)                                                        \
  FUNCTION(bounds, HasBounds, "Bounds bounds(const State&, Score target) const")                   \
  FUNCTION(score_range, HasScoreRange, "Bounds score_range(const State&) const")                   \
  FUNCTION(candidates, HasCandidates,                                                              \
           "Score candidates(const State&, Score target, MoveList&) const")                        \
  FUNCTION(expand, HasExpand, "Verdict<Move> expand(const State&, Score target, Children&) const") \
  FUNCTION(near_end, HasNearEnd, "bool near_end(const State&) const")                              \
  FUNCTION(finish, HasFinish,                                                                      \
           "Score finish(const State&, Score target, std::uint64_t& nodes) const")                 \
  FUNCTION(table_key, HasTableKey, "Key table_key(const State&) const")                            \
  FUNCTION(banked, HasBanked, "Score banked(const State&) const")                                  \
  FUNCTION(move_code, HasMoveCode, "int move_code(const State&, Move) const")                      \
  CONSTANT(key_bits, HasKeyBits, "int key_bits, score_limit")                                      \
  CONSTANT(key_version, HasKeyVersion, "int key_version")                                          \
  FUNCTION(looks_up_children, HasLooksUpChildren, "bool looks_up_children(const State&) const")    \
  FUNCTION(order, HasOrder, "void order(const State&, Score target, Children&) const")             \
  CONSTANT(orders_cheaply, HasOrdersCheaply, "bool orders_cheaply")                                \
  FUNCTION(evaluate, HasEvaluate, "Score evaluate(const State&) const")                            \
  FUNCTION(odds_unit, HasOddsUnit, "int odds_unit(const State&) const")                            \
  FUNCTION(rank_moves, HasRankMoves, "void rank_moves(const State&, RankedMoves&) const")          \
  FUNCTION(tactical_moves, HasTacticalMoves,                                                       \
           "void tactical_moves(const State&, RankedMoves&) const")                                \
  FUNCTION(is_forced, HasIsForced, "bool is_forced(const State&) const")                           \
  FUNCTION(null_move, HasNullMove, "std::optional<State> null_move(const State&) const")           \
  FUNCTION(first_target, HasFirstTarget, "Score first_target(const State&) const")                 \
  FUNCTION(worth_sharing, HasWorthSharing, "bool worth_sharing(const State&) const")               \
  FUNCTION(prepare, HasPrepare, "void prepare(const State& root, const Effort&)")                  \
  CONSTANT(memory_share, HasMemoryShare, "int memory_share")                                       \
  FUNCTION(saved_tables, HasSavedTables, "std::unique_ptr<Savable> saved_tables(std::size_t)")     \
  FUNCTION(built_in_book, HasBuiltInBook, "std::span<const std::byte> built_in_book() const")      \
  CONSTANT(uses_proof_numbers, HasUsesProofNumbers, "bool uses_proof_numbers")                     \
  FUNCTION(proof_cost, HasProofCost, "ProofCost proof_cost(const State&, Score target) const")     \
  FUNCTION(threat_space, HasThreatSpace,                                                           \
           "std::unique_ptr<ThreatSpace> threat_space(size_t) const")                              \
  CONSTANT(proves_any_length, HasProvesAnyLength, "bool proves_any_length")                        \
  FUNCTION(endgames, HasEndgames, "EndgameHints endgames() const")

#define GAMESOLVE_OPTIONAL_RULES(FUNCTION, CONSTANT)                                           \
  CONSTANT(scoring, HasScoring, "Scoring scoring")                                             \
  CONSTANT(can_cycle, HasCanCycle, "bool can_cycle")                                           \
  CONSTANT(draw_rules, HasDrawRules, "DrawRules draw_rules`, with `is_zeroing` and `is_dead")  \
  FUNCTION(parse_move, HasParseMove,                                                           \
           "Result<Move> parse_move(const State&, std::string_view) const")                    \
  FUNCTION(picture, HasPicture, "Picture picture(const State&) const")                         \
  FUNCTION(move_cells, HasMoveCells, "std::vector<Cell> move_cells(const State&, Move) const") \
  FUNCTION(moves_reaching, HasMovesReaching,                                                   \
           "std::optional<std::vector<Move>> moves_reaching(const State&) const")

namespace gamesolve::detail {

template <class A, class B>
struct BothBases : A, B {};

template <class Pointer>
concept PointsToData =
    std::is_member_object_pointer_v<Pointer> ||
    (std::is_pointer_v<Pointer> && std::is_object_v<std::remove_pointer_t<Pointer>>);

// A name is ambiguous in a class with two bases exactly if both declare it, whatever its signature.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define GAMESOLVE_DETECT(name, ...)                                               \
  struct Decoy_##name {                                                           \
    int name;                                                                     \
  };                                                                              \
  template <class R>                                                              \
  concept Declares_##name = requires {                                            \
    &R::name;                                                                     \
  } || (!std::is_final_v<R> && !requires { &BothBases<R, Decoy_##name>::name; }); \
  template <class R>                                                              \
  concept IsData_##name = PointsToData<decltype(&R::name)>;
GAMESOLVE_HINTS(GAMESOLVE_DETECT, GAMESOLVE_DETECT)
GAMESOLVE_OPTIONAL_RULES(GAMESOLVE_DETECT, GAMESOLVE_DETECT)

#define GAMESOLVE_CHECK_FUNCTION(name, Has, signature)                                             \
  static_assert(Has<R> || !Declares_##name<R> || IsData_##name<R>,                                 \
                "the member `" #name "` of these rules must be public and callable as `" signature \
                "`, or have another name");
#define GAMESOLVE_CHECK_CONSTANT(name, Has, type) \
  static_assert(Has<R> || !Declares_##name<R>,    \
                "the member `" #name              \
                "` of these rules must be "       \
                "public, as in `static constexpr " type "`, or have another name");
#define GAMESOLVE_LIST(name, Has, ...) \
  if (Has<R>) names.emplace_back(#name);
// NOLINTEND(bugprone-macro-parentheses)

/// The names of the hints that the search finds in R.
template <class R>
std::vector<std::string_view> checked_hints() {
  GAMESOLVE_HINTS(GAMESOLVE_CHECK_FUNCTION, GAMESOLVE_CHECK_CONSTANT)
  GAMESOLVE_OPTIONAL_RULES(GAMESOLVE_CHECK_FUNCTION, GAMESOLVE_CHECK_CONSTANT)
  static_assert(HasNearEnd<R> == HasFinish<R>, "the hints `near_end` and `finish` go together");
  std::vector<std::string_view> names;
  GAMESOLVE_HINTS(GAMESOLVE_LIST, GAMESOLVE_LIST)
  return names;
}

}  // namespace gamesolve::detail

#undef GAMESOLVE_HINTS
#undef GAMESOLVE_OPTIONAL_RULES
#undef GAMESOLVE_DETECT
#undef GAMESOLVE_CHECK_FUNCTION
#undef GAMESOLVE_CHECK_CONSTANT
#undef GAMESOLVE_LIST
