#pragma once

#include "gamesolve/formats/notation.hpp"

namespace gamesolve::mnk {

/// Piskvork's record of a Gomoku game: a header with the size, one move a line, and then the names
/// and, from Gomocup, the winner and the league, which gives the rule. It forgives a title, `#`
/// comments, any letter case, semicolons and a missing time. Times are skipped.
RecordFormat psq_format();

}  // namespace gamesolve::mnk
