#pragma once

#include "gamesolve/formats/notation.hpp"

namespace gamesolve::mnk {

/// For tic-tac-toe and m,n,k. Moves may be numbered, or run together: `h8h9i9`.
Notation notation();

/// Also reads and writes `.psq` and SGF records.
Notation gomoku_notation();

}  // namespace gamesolve::mnk
