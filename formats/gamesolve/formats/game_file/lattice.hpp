#pragma once

#include <vector>

#include "gamesolve/core/setup.hpp"

namespace gamesolve::detail {

/// Gives a lattice one symbol for each cell, where it is drawn as on paper: with edges such as
/// `---`, and blanks for what is not there. Lines that do not keep to the dots' columns stay as
/// they are.
void spell_out_lattice(std::vector<Token>& lines);

}  // namespace gamesolve::detail
