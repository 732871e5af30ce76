#pragma once

#include "gamesolve/core/game_info.hpp"
#include "gamesolve/core/setup.hpp"
#include "gamesolve/minesweeper/deal.hpp"

// The keys of a Minesweeper file, which are its flags too.
namespace gamesolve::minesweeper::detail {

const GameInfo& info();

/// The options as a deal, whether or not its mines fit. The beginner's level fills the gaps.
Result<Deal> read_options(const Setup& setup, std::uint64_t fallback_seed);
Result<int> read_seconds(const Setup& setup);

/// Where an option was written, or else the board.
Place place_of(const Setup& setup, std::string_view option);
/// Moves an error of the rules or the solver from a row and a column of the board to that cell's
/// place in the file. One that names no cell is about the number of mines.
Error placed_in(const Setup& setup, Error error);

}  // namespace gamesolve::minesweeper::detail
