#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "gamesolve/search/watch.hpp"

namespace gamesolve::detail {

/// Shares one query's limits among many searches.
class Allowance {
 public:
  Allowance(Solver& solver, const Query& limits)
      : solver_(solver), limits_(limits), watch_(limits) {}

  bool spent() { return watch_.expired(); }

  /// Answers `question` within its own node limit, and one of so many equal `parts` of what is
  /// left.
  Result<Solution> solve(const Position& position, Query question, std::size_t parts = 1) {
    const std::uint64_t nodes = watch_.nodes_allowed() / parts;
    question.best_line = false;
    question.stop = limits_.stop;
    question.warn = limits_.warn;
    question.max_nodes = std::min(question.max_nodes.value_or(nodes), nodes);
    if (limits_.time) {
      question.time = (*limits_.time - std::chrono::duration<double>(watch_.seconds())) / parts;
    }
    Result<Solution> solution = solver_.solve(position, question);
    if (solution) watch_.nodes += solution->nodes;
    return solution;
  }

 private:
  Solver& solver_;
  const Query& limits_;
  Watch watch_;
};

}  // namespace gamesolve::detail
