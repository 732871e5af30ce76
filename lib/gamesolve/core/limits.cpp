#include "gamesolve/core/limits.hpp"

#include <algorithm>

namespace gamesolve {

std::optional<Seconds> Limits::time_left() const {
  if (!time_) return std::nullopt;
  return std::max(*time_ - elapsed(), Seconds(0));
}

Limits Limits::share(double fraction) const {
  std::optional<Seconds> time = time_left();
  std::optional<std::uint64_t> most = nodes_left();
  if (time) *time *= fraction;
  if (most && fraction < 1)
    most = static_cast<std::uint64_t>(static_cast<double>(*most) * fraction);
  return Limits(time, most, stop_);
}

}  // namespace gamesolve
