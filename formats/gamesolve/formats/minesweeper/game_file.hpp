#pragma once

#include <optional>

#include "gamesolve/formats/minesweeper/solo_game.hpp"

// Between a Setup and a Minesweeper game.
namespace gamesolve::minesweeper::detail {

/// What a file holds: a game that can be played on, or only what a player saw.
struct Contents {
  View view;
  std::optional<State> state;
  Setup canonical;
};

Result<Contents> read_contents(const Setup& setup);

char symbol_of(Face face);

}  // namespace gamesolve::minesweeper::detail
