#pragma once

#include "gamesolve/formats/notation.hpp"

namespace gamesolve::kalah {

/// Kalah's line is the common one: its two rows joined by `/`, and then the side. A board may
/// also be drawn as it lies on the table.
Notation notation();

}  // namespace gamesolve::kalah
