#pragma once

#include <string>

#include "gamesolve/analysis/solution_tree.hpp"

namespace gamesolve::detail {

/// The keys with their variations, and then the tries. `first` is to move.
std::string tree_text(const SolutionTree& tree, Player first);
/// One object.
std::string tree_json(const SolutionTree& tree);

}  // namespace gamesolve::detail
