#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/random.hpp"
#include "gamesolve/search/solver.hpp"

namespace gamesolve::play {

enum class Strength { random, easy, medium, hard, perfect };

inline constexpr std::array<std::string_view, 5> strength_names = {"random", "easy", "medium",
                                                                   "hard", "perfect"};

/// Reads a name, or a number from 1 for `random` to 5 for `perfect`.
std::optional<Strength> parse_strength(std::string_view text);

struct Choice {
  std::string move;  ///< empty to claim the draw
  /// What is proven about the position. If it has an outcome, the move keeps that outcome.
  /// Otherwise the move is unproven, and at full strength it has the estimate.
  Valuation valuation;
};

/// The move to play in a game that is not over. All the searching together keeps to the `time` of
/// `limits`; its `max_nodes` holds for each of up to three searches.
Result<Choice> choose_move(Solver& solver, const Position& position, Strength strength,
                           const Query& limits, Random& random);

/// Every legal move's value: wins first, then ties, the unproven and losses, each best first. If
/// the limits do not allow exact values, it settles for outcomes, and then for estimates.
Result<std::vector<MoveValuation>> value_moves(Solver& solver, const Position& position,
                                               const Query& limits);

}  // namespace gamesolve::play
