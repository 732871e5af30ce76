#pragma once

#include <cstdint>

#include "gamesolve/formats/solo_game.hpp"
#include "gamesolve/minesweeper/state.hpp"

namespace gamesolve::minesweeper {

SoloGame solo_game();

/// A game as it is saved.
struct SavedGame {
  State state;
  int seconds = 0;  ///< on the clock so far
};

/// The game to play from a file or from options alone. `fallback_seed` serves where the setup has
/// no seed: it deals a new board, or lays mines that fit the numbers of a position.
Result<SavedGame> resume(const Setup& setup, std::uint64_t fallback_seed);

Setup setup_of(const SavedGame& game);

}  // namespace gamesolve::minesweeper
