#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "gamesolve/search/book.hpp"
#include "gamesolve/search/solver.hpp"

namespace gamesolve::detail {

struct BookPlan {
  int plies = 0;  ///< every position this near the start is taken
  /// So is every position after one that took at least this many nodes.
  std::uint64_t nodes = 1 << 20;
  std::size_t most_positions = 50000;
};

struct BookProgress {
  std::size_t waiting = 0;  ///< solved positions whose moves are still to be tried
  int work = 0;             ///< of the one whose moves are being tried
};

/// Adds to `book` what the plan asks for and it lacks, costliest first, so that a build that is
/// stopped has spent its time well. `step` is called after each new position, and ends the build by
/// returning false. A position that a limit leaves unsolved is passed over.
Result<void> extend_book(Book& book, const Position& start, const BookPlan& plan,
                         SolverOptions options, Query limits,
                         const std::function<bool(const BookProgress&)>& step);

}  // namespace gamesolve::detail
