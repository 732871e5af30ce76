#pragma once

#include <string_view>

#include "gamesolve/formats/game_file/saved_game.hpp"

namespace gamesolve::detail {

/// Whether the game file or JSON written for `game` keeps all that the `text` it was read from
/// holds. Readers pass over labels, and over the notes of a one-line position.
bool rewriting_keeps_all(const SavedGame& game, std::string_view text);

}  // namespace gamesolve::detail
