#pragma once

#include "gamesolve/formats/notation.hpp"

namespace gamesolve {

/// For a game whose moves are squares such as `b2`. Its line is a list of them, or rows.
Notation square_notation(std::string line_example, std::string move_example);

}  // namespace gamesolve
