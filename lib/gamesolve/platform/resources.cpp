#include "gamesolve/platform/resources.hpp"

#include <algorithm>

#include "gamesolve/platform/container.hpp"
#include "gamesolve/platform/os.hpp"

namespace gamesolve::platform {
namespace {

const ContainerLimits& our_container() {
  static const ContainerLimits limits = container_limits();
  return limits;
}

}  // namespace

std::size_t usable_memory() {
  return std::min(os::memory_limit(), our_container().memory);
}

int usable_cores() {
  return std::max(1, std::min({os::core_limit(), os::thread_limit(), our_container().cores}));
}

void fit_allocator_to_limits() {
  os::fit_allocator_to_limits();
}

}  // namespace gamesolve::platform
