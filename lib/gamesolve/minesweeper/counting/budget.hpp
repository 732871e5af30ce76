#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <optional>

namespace gamesolve::minesweeper::detail {

/// Thrown by Budget, and caught before it leaves the library.
struct OverBudget {};

/// The limits on one piece of work.
struct Budget {
  std::size_t memory = std::size_t{256} << 20;
  std::optional<std::chrono::steady_clock::time_point> deadline;
  const std::atomic<bool>* stop = nullptr;

  bool expired() const {
    return (stop != nullptr && stop->load(std::memory_order_relaxed)) ||
           (deadline && std::chrono::steady_clock::now() >= *deadline);
  }
  void check(std::size_t bytes = 0) const {
    if (bytes > memory || expired()) throw OverBudget{};
  }
};

}  // namespace gamesolve::minesweeper::detail
