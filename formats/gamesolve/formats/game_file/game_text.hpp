#pragma once

#include <string_view>

#include "gamesolve/formats/game_file/saved_game.hpp"

namespace gamesolve::detail {

/// Whether decoded text has a line with one of a game file's own keys.
bool has_game_keys(const Catalog& catalog, std::string_view text);

/// Whether it begins with the key `record`, as each of several game files in a row does.
bool starts_numbered_record(std::string_view text);
/// Where the second of those begins, or the length of the text.
std::size_t first_game_file_length(std::string_view text);

/// Reads a decoded game file.
Result<SavedGame> read_game_text(const Catalog& catalog, std::string_view text, const Given& given);

}  // namespace gamesolve::detail
