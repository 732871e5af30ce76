#include "gamesolve/platform/container.hpp"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>

namespace gamesolve::platform {
namespace {

namespace fs = std::filesystem;

/// No limit is written as `max`, as -1 or as a huge number.
void tighten(ContainerLimits& limits, const fs::path& group) {
  for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    std::size_t bytes = 0;
    if (std::ifstream(group / file) >> bytes) limits.memory = std::min(limits.memory, bytes);
  }
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota > 0 && period > 0) {
    limits.cores = static_cast<int>(std::min<std::int64_t>(limits.cores, (quota - 1) / period + 1));
  }
}

}  // namespace

ContainerLimits container_limits(const fs::path& root) {
  ContainerLimits limits;
  std::ifstream memberships(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;  // none in version 2
  std::string path;
  while (std::getline(memberships, id, ':') && std::getline(memberships, controllers, ':') &&
         std::getline(memberships, path)) {
    const std::string listed = ',' + controllers + ',';
    const auto has = [&](const char* name) { return listed.find(name) != std::string::npos; };
    if (!controllers.empty() && !has(",memory,") && !has(",cpu,")) continue;
    // A container may see its own group at the top, while the path is still the host's.
    fs::path group = root / "sys/fs/cgroup" / controllers;
    tighten(limits, group);
    for (const fs::path& step : fs::path(path).relative_path()) tighten(limits, group /= step);
  }
  return limits;
}

}  // namespace gamesolve::platform
