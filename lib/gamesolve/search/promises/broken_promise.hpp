#pragma once

#include <string>
#include <vector>

#include "gamesolve/core/game.hpp"

namespace gamesolve {

/// A mistake in a game's rules or hints.
struct BrokenPromise {
  std::string member;    ///< of the rules, such as `key`; or `hints`, `solve` or `exception`
  std::string sentence;  ///< for the game's author
  /// One position that shows it, or two that do together, with the moves that reach each.
  std::vector<Record> examples;
};

}  // namespace gamesolve
