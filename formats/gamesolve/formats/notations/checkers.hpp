#pragma once

#include "gamesolve/formats/notation.hpp"

namespace gamesolve::checkers {

/// PDN: its FEN, and the main line of a record.
Notation notation();

}  // namespace gamesolve::checkers
