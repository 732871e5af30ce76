#pragma once

#include <string_view>

#include "gamesolve/core/setup.hpp"

// Piskvork's record of a Gomoku game: a header with the size, then one move a line. It forgives a
// title, `#` comments, semicolons, a missing time, and the names and the result after the moves.
namespace gamesolve::mnk {

bool recognises_psq(std::string_view text, bool named);
Result<void> read_psq(std::string_view text, Setup& setup);

}  // namespace gamesolve::mnk
