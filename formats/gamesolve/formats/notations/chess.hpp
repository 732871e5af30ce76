#pragma once

#include "gamesolve/formats/notation.hpp"

namespace gamesolve::chess {

/// FEN and EPD on a line or in a file, and PGN files.
Notation notation();

}  // namespace gamesolve::chess
