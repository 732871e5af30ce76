#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "gamesolve/search/solver.hpp"

namespace gamesolve::detail {

/// Keeps one query's limits and reports its progress. Only the calling thread uses it.
class Watch {
 public:
  explicit Watch(const Query& query) : query_(query), start_(Clock::now()) {}

  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
  /// Whether a limit has been reached, counting `running` nodes besides `nodes`. Stays true.
  bool expired(std::uint64_t running = 0);
  std::uint64_t nodes_allowed() const;
  int threads(int usual) const { return query_.threads ? query_.threads() : usual; }
  /// Names the work that takes the place of searching; an empty name ends it.
  void report(const std::string& task, double fraction);
  void warn(const std::string& message) const {
    if (query_.warn) query_.warn(message);
  }

  std::uint64_t nodes = 0;   ///< of the searches that have returned
  std::uint64_t stores = 0;  ///< the table entries that they wrote
  Bounds proven;             ///< for Progress::bounds

 private:
  using Clock = std::chrono::steady_clock;

  const Query& query_;
  Clock::time_point start_;
  double last_report_ = 0;
  std::string task_;
  double fraction_ = 0;
  bool expired_ = false;
};

}  // namespace gamesolve::detail
