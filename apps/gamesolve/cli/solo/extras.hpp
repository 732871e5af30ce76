#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "gamesolve/cli/play/playable.hpp"
#include "gamesolve/cli/search_flags.hpp"

// What a game for one player adds to the command line. Only this folder names those games.
namespace gamesolve::cli {

/// `seed` deals the board if the setup has neither one nor a seed of its own.
using StartScreen = Result<std::unique_ptr<Playable>>(const Setup& setup, std::uint64_t seed,
                                                      const Search& search);

struct SoloExtras {
  std::string_view game;
  StartScreen* screen = nullptr;                 ///< for `play`
  Command (*command)(const Catalog&) = nullptr;  ///< one of its own
};

std::span<const SoloExtras> solo_extras();

// Each of these is defined in the file of its name.
StartScreen minesweeper_screen;
StartScreen minefield_screen;
Command simulate_command(const Catalog& catalog);
Command bowling_command(const Catalog& catalog);

}  // namespace gamesolve::cli
