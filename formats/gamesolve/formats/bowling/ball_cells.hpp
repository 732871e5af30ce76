#pragma once

#include <span>
#include <string_view>

#include "gamesolve/bowling/game.hpp"
#include "gamesolve/core/setup.hpp"

// Games whose balls have a cell each, which holds a pin count or a mark.
namespace gamesolve::bowling {

/// Two cells a frame, one of which a strike leaves blank or 0, and three in the tenth.
Result<Game> read_paired_balls(std::span<const Token* const> cells, Scoring scoring);

/// The same, or one ball after another with no gap after a strike: whichever makes a whole game.
Result<Game> read_numbered_balls(std::span<const Token* const> cells, Scoring scoring);

/// A whole number, which a column with a number format gives as `167.0` or `167,00`.
std::optional<int> whole_number(std::string_view text);

}  // namespace gamesolve::bowling
