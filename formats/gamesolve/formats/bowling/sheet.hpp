#pragma once

#include <string>
#include <string_view>

#include "gamesolve/bowling/game.hpp"

// A game as people see it.
namespace gamesolve::bowling {

/// `complete, total 167`, or `unfinished after 9 frames, ...`.
std::string describe(const Game& game);

/// Boxes with marks and running totals, then the total and the strikes, spares and opens.
std::string draw_sheet(const Game& game, std::string_view name = {});
std::string draw_sheet_svg(const Game& game, std::string_view name = {});

/// One line for each roll, with the frames as they stood after it.
std::string draw_trace(const Game& game);

}  // namespace gamesolve::bowling
