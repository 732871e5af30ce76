#pragma once

#include "gamesolve/formats/notation.hpp"

namespace gamesolve::mnk {

/// For tic-tac-toe and m,n,k, which need only the common forms.
Notation notation();

/// Also reads the `.psq` records of Piskvork and Gomocup. It forgives any letter case, blank
/// lines, blanks round the numbers and missing times, and skips the names and results at the end.
Notation gomoku_notation();

}  // namespace gamesolve::mnk
