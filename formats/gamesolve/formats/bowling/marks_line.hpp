#pragma once

#include <string_view>

#include "gamesolve/bowling/game.hpp"

// Marks as part of a longer line, and errors that point into it.
namespace gamesolve::bowling {

/// `Ann: X 7/`, divided. Both parts are views into the text.
struct NamedMarks {
  std::string_view name;
  std::string_view marks;
};
NamedMarks split_name(std::string_view text);

/// Moves the place of an error in `part` to where it is in `whole`, which begins at `start`.
Error placed_within(Error error, std::string_view part, std::string_view whole, Place start);

/// What an unfinished game lacks. The place is just after `marks`, which it was read from.
Error unfinished_error(const Game& game, std::string_view marks);

}  // namespace gamesolve::bowling
