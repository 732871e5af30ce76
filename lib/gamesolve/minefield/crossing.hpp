#pragma once

#include <cstddef>
#include <vector>

#include <limits>
#include "gamesolve/core/limits.hpp"
#include "gamesolve/minefield/walk.hpp"

namespace gamesolve::minefield {

struct Route {
  std::vector<Direction> steps;
  int mines = 0;  ///< how many it sets off
};

/// A route from the start to the goal that sets off the fewest mines, whatever the lives.
Route safest_route(const Field& field);

struct Crossing {
  /// Whether the lives allow any crossing. This is always proven.
  bool possible = false;
  /// The shortest that they allow. If there is none, or the search gave up, the safest route.
  Route route;
  bool exact = true;  ///< false if the search gave up
  int lives_needed = 1;
  std::size_t nodes = 0;
};

Crossing shortest_crossing(const Field& field, const Limits& limits = Limits(),
                           std::size_t memory = std::numeric_limits<std::size_t>::max());

}  // namespace gamesolve::minefield
