#include "gamesolve/platform/container.hpp"

#include <doctest/doctest.h>

#include <fstream>
#include <map>
#include <random>

namespace gamesolve::platform {
namespace {

namespace fs = std::filesystem;

/// The limits on a system with these memberships, and these files under /sys/fs/cgroup.
ContainerLimits limits_with(const std::string& memberships,
                            const std::map<std::string, std::string>& files) {
  const fs::path root =
      fs::temp_directory_path() / ("gamesolve-root-" + std::to_string(std::random_device()()));
  const auto write = [](const fs::path& path, const std::string& text) {
    fs::create_directories(path.parent_path());
    std::ofstream(path) << text << '\n';
  };
  write(root / "proc/self/cgroup", memberships);
  for (const auto& [name, text] : files) write(root / "sys/fs/cgroup" / name, text);
  const ContainerLimits limits = container_limits(root);
  fs::remove_all(root);
  return limits;
}

TEST_CASE("a container's limits are at the top of its own tree") {
  const auto limits =
      limits_with("0::/", {{"memory.max", "268435456"}, {"cpu.max", "150000 100000"}});
  CHECK(limits.memory == 256 << 20);
  CHECK(limits.cores == 2);
}

TEST_CASE("a job is held to the tightest group above it") {
  const auto limits = limits_with("0::/jobs/7/step", {{"jobs/memory.max", "9000"},
                                                      {"jobs/cpu.max", "400000 100000"},
                                                      {"jobs/7/memory.high", "5000"},
                                                      {"jobs/7/step/memory.max", "max"},
                                                      {"jobs/7/step/cpu.max", "max 100000"},
                                                      {"jobs/8/memory.max", "1000"}});
  CHECK(limits.memory == 5000);
  CHECK(limits.cores == 4);
}

TEST_CASE("version 1 has a tree for each controller") {
  const auto limits = limits_with("5:cpuset:/other\n4:memory:/job\n3:cpu,cpuacct:/docker/unseen",
                                  {{"memory/memory.limit_in_bytes", "9223372036854771712"},
                                   {"memory/job/memory.limit_in_bytes", "7000"},
                                   {"memory/other/memory.limit_in_bytes", "1000"},
                                   {"cpu,cpuacct/cpu.cfs_quota_us", "50000"},
                                   {"cpu,cpuacct/cpu.cfs_period_us", "100000"}});
  CHECK(limits.memory == 7000);
  CHECK(limits.cores == 1);
}

TEST_CASE("groups without limits set none") {
  const auto limits = limits_with(
      "1:cpu:/\n0::/",
      {{"memory.max", "max"}, {"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "100000"}});
  CHECK(limits.memory == ContainerLimits().memory);
  CHECK(limits.cores == ContainerLimits().cores);
}

}  // namespace
}  // namespace gamesolve::platform
