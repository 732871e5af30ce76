#include "gamesolve/search/watch.hpp"

#include <algorithm>
#include <limits>

namespace gamesolve::detail {

bool Watch::expired(std::uint64_t running) {
  constexpr double report_period = 0.2;
  expired_ = expired_ || running >= nodes_allowed() ||
             (query_.stop != nullptr && query_.stop->load(std::memory_order_relaxed));
  if (expired_ || (!query_.time && !query_.progress)) return expired_;
  const double now = seconds();
  if (query_.progress && now >= last_report_ + report_period) {
    last_report_ = now;
    query_.progress({now, nodes + running, proven, task_, fraction_});
  }
  expired_ = query_.time && now >= query_.time->count();
  return expired_;
}

std::uint64_t Watch::nodes_allowed() const {
  if (!query_.max_nodes) return std::numeric_limits<std::uint64_t>::max();
  return *query_.max_nodes - std::min(nodes, *query_.max_nodes);
}

void Watch::report(const std::string& task, double fraction) {
  task_ = task;
  fraction_ = fraction;
  expired();
}

}  // namespace gamesolve::detail
