#pragma once

#include <cstddef>

#include "gamesolve/core/limits.hpp"

namespace gamesolve::minesweeper::detail {

/// Thrown by Budget, and caught before it leaves the library.
struct OverBudget {};

/// Limits and a cap on memory, as a check that unwinds a count from any depth.
struct Budget {
  std::size_t memory = std::size_t{256} << 20;
  Limits limits = Limits();

  void check(std::size_t bytes = 0) const {
    if (bytes > memory || limits.reached()) throw OverBudget{};
  }
};

}  // namespace gamesolve::minesweeper::detail
