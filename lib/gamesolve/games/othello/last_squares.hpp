#pragma once

#include <cstdint>

#include "gamesolve/core/score.hpp"
#include "gamesolve/games/othello/board.hpp"

namespace gamesolve::othello {

/// With this many empty squares or fewer, a search is cheaper than a look in the table.
inline constexpr int last_squares = 8;

/// Answers "is the score at least `target`?" with a bound, for a board with 1 to `last_squares`
/// empty squares on which the mover can play on `legal`.
Score solve_last_squares(const Field& field, Board board, Squares legal, Score target,
                         std::uint64_t& nodes);

}  // namespace gamesolve::othello
