#pragma once

#include "gamesolve/formats/notation.hpp"

namespace gamesolve::connect4 {

/// Columns from 1: `3344`, `3 3 4 4` or `3,3,10`. Past nine columns each number is one move. In a
/// batch a space starts the label, which is the score as Pascal Pons's test sets give it.
Notation notation();

}  // namespace gamesolve::connect4
