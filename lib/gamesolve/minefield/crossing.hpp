#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "gamesolve/minefield/walk.hpp"

namespace gamesolve::minefield {

struct Route {
  std::vector<Direction> steps;
  int mines = 0;  ///< how many it sets off
};

/// A route from the start to the goal that sets off the fewest mines, whatever the lives.
Route safest_route(const Field& field);

/// Asked now and then, with the bytes that the search holds. True ends it.
using GiveUp = std::function<bool(std::size_t bytes)>;

struct Crossing {
  /// Whether the lives allow any crossing. This is always proven.
  bool possible = false;
  /// The shortest that they allow. If there is none, or the search gave up, the safest route.
  Route route;
  bool exact = true;  ///< false if the search gave up
  int lives_needed = 1;
  std::size_t nodes = 0;
};

Crossing shortest_crossing(const Field& field, const GiveUp& give_up = {});

}  // namespace gamesolve::minefield
