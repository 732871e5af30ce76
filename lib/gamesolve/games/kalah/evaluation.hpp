#pragma once

#include "gamesolve/games/kalah/layout.hpp"

namespace gamesolve::kalah {

/// Guesses how many more of the stones in the pits the side to move will get than the other, in
/// 1/evaluation_scale of a stone.
int guess_margin(const Variant& variant, SmallRow own, SmallRow other);
int guess_margin(const Variant& variant, LargeRow own, LargeRow other);

}  // namespace gamesolve::kalah
