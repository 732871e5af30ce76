#pragma once

#include <vector>

#include "gamesolve/games/mnk/gomoku/mailbox.hpp"

namespace gamesolve::gomoku {

enum class Foul : std::uint8_t { none, overline, double_four, double_three };

/// Why renju forbids Black an empty point, if it does. The board is left as it was.
///
/// `grounds` gains the points on which the answer rests. It gains none if the point is allowed and
/// no further white stones could forbid it.
Foul foul_at(Mailbox& board, Point point, std::vector<Point>* grounds = nullptr);

}  // namespace gamesolve::gomoku
