#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "gamesolve/core/limits.hpp"
#include "gamesolve/search/solver.hpp"

namespace gamesolve::detail {

/// One query's limits and its reports of progress. Only the calling thread uses it.
class Monitor : public Limits {
 public:
  explicit Monitor(const Query& query) : Limits(query.limits()), query_(query) {}

  /// Limits::reached, which also reports progress when that is due. Once true, it stays so.
  bool expired(std::uint64_t running = 0);
  int threads(int usual) const { return query_.threads ? query_.threads() : usual; }
  std::optional<Seconds> checkpoint_every() const { return query_.checkpoint_every; }
  /// Names the work that takes the place of searching; an empty name ends it.
  void report(const std::string& task, double fraction);
  void warn(const std::string& message) const {
    if (query_.warn) query_.warn(message);
  }

  std::uint64_t stores = 0;         ///< the entries written to the transposition table
  Bounds proven;                    ///< for Progress::bounds
  std::uint64_t earlier_nodes = 0;  ///< of the runs that a checkpoint goes on from
  /// If set, expired() calls it with its own argument, unless the work must end.
  std::function<void(std::uint64_t running)> on_check;

 private:
  const Query& query_;
  double last_report_ = 0;
  std::string task_;
  double fraction_ = 0;
  bool expired_ = false;
};

}  // namespace gamesolve::detail
