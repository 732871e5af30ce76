#pragma once

#include <string>
#include <string_view>

#include "gamesolve/bowling/game.hpp"

namespace gamesolve::bowling {

/// Reads a game, finished or not, as a score sheet has it. It forgives:
/// - `x` for `X`; `0`, `G` or any typographic dash for `-`; `(8)` or a circled 8 for `S8`
/// - frames run together, or divided by blanks, commas, semicolons or `|`
/// - fill balls after `||`, or standing apart
///
/// Error columns count from the start of `text`, on line 1.
Result<Game> read_marks(std::string_view text, Scoring scoring = Scoring::traditional);

/// Reads pin counts, such as `10 7 3`, with `F` for a foul.
Result<Game> read_rolls(std::string_view text, Scoring scoring = Scoring::traditional);

/// The canonical form: `X 7/ S81 F- ...`.
std::string write_marks(const Game& game);
std::string write_marks(const Frame& frame);

}  // namespace gamesolve::bowling
