#pragma once

#include <optional>

#include "gamesolve/games/chess/board.hpp"

// The last moves of a mate search, where most of its nodes are. They use no table.
namespace gamesolve::chess {

std::optional<Move> mate_in_one(const Board& board);

/// A move that mates at once or by force on our next move.
std::optional<Move> mate_in_two(const Board& board);

/// A move after which the other side has no mate in two.
std::optional<Move> escape_from_mate_in_two(const Board& board);

}  // namespace gamesolve::chess
