#pragma once

#include <string_view>

#include "gamesolve/formats/game_file/saved_game.hpp"

namespace gamesolve::python {

/// A one-line position of `given.game`, which must be set, in UTF-8. It needs no GIL.
Result<detail::SavedGame> read_line(const detail::Given& given, std::string_view line, int number);

}  // namespace gamesolve::python
