#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gamesolve/formats/game_file/fields.hpp"

// The lines of words above a game file's keys. They become comments, unless they say something.
namespace gamesolve::detail {

/// Whether a line is surely words, and not a mistyped row or a list of moves.
bool is_prose(std::string_view line, const CellInfo& cells);

/// Refuses a title that could be one of `keys` with its value, such as `k 4` or `Board size: 6x5`.
Result<void> check_title(const Token& title, const CatalogEntry& entry,
                         const std::vector<std::string>& keys);

/// The side in `White to play`.
std::optional<Token> side_in_title(const Token& title, const GameInfo& info);

/// Refuses a title that names a size, if the game has been taken to have another.
Result<void> check_size_in_title(const Token& title, const Setup& opened);

}  // namespace gamesolve::detail
