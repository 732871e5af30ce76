#pragma once

#include <cstdint>

#include "gamesolve/core/score.hpp"
#include "gamesolve/games/othello/recent_bounds.hpp"
#include "gamesolve/games/othello/rules.hpp"

namespace gamesolve::othello {

/// With this many empty squares or fewer, neither the network nor the large table repays its cost.
inline constexpr int last_squares = RecentBounds::most_empties;

/// Answers "is the score at least `target`?" with a bound, for an unfinished game with up to
/// `last_squares` empty squares.
Score solve_last_squares(const Field& field, const Rules::State& state, Score target,
                         const Owner& owner, std::uint64_t& nodes);

}  // namespace gamesolve::othello
