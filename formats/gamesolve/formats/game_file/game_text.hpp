#pragma once

#include <string_view>

#include "gamesolve/formats/game_file/saved_game.hpp"

namespace gamesolve::detail {

/// Whether decoded text has a line with one of a game file's own keys.
bool has_game_keys(const Catalog& catalog, std::string_view text);

/// Reads a decoded game file.
Result<SavedGame> read_game_text(const Catalog& catalog, std::string_view text, const Given& given);

}  // namespace gamesolve::detail
