#include "gamesolve/search/monitor.hpp"

namespace gamesolve::detail {

bool Monitor::expired(std::uint64_t running) {
  constexpr double report_period = 0.2;
  expired_ = expired_ || reached(running);
  if (!expired_ && on_check) on_check(running);
  if (expired_ || !query_.progress) return expired_;
  const double now = elapsed().count();
  if (now >= last_report_ + report_period) {
    last_report_ = now;
    query_.progress({now, nodes + running, proven, task_, fraction_});
  }
  return false;
}

void Monitor::report(const std::string& task, double fraction) {
  task_ = task;
  fraction_ = fraction;
  expired();
}

}  // namespace gamesolve::detail
