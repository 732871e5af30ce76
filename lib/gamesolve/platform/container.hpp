#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>

namespace gamesolve::platform {

struct ContainerLimits {
  std::size_t memory = std::numeric_limits<std::size_t>::max();
  int cores = std::numeric_limits<int>::max();  ///< a quota of processor time, rounded up
};

/// The tightest limits of this process's control groups, version 1 or 2, and of those above them.
/// Docker, Kubernetes, systemd and Slurm all set these. `root` holds `proc` and `sys`.
ContainerLimits container_limits(const std::filesystem::path& root = "/");

}  // namespace gamesolve::platform
