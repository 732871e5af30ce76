#pragma once

#include "gamesolve/formats/notation.hpp"

namespace gamesolve::checkers {

/// PDN: its FEN, and its records.
Notation notation();

}  // namespace gamesolve::checkers
