#pragma once

#include <string_view>

#include "gamesolve/bowling/score.hpp"
#include "gamesolve/formats/text/json_writer.hpp"

namespace gamesolve::bowling {

/// Adds `valid`, `complete`, `total`, `max_possible`, `frames` and the rest to the open object.
void write_game(gamesolve::detail::JsonWriter& json, const Game& game, const Scores& scores,
                std::string_view name);

/// Adds `trace`: for each roll, its `pins` and the `frames` after it.
void write_trace(gamesolve::detail::JsonWriter& json, const Game& game);

}  // namespace gamesolve::bowling
