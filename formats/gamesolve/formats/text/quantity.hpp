#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string_view>

// Numbers with units.
namespace gamesolve::detail {

/// `1.5s`, `20ms`, `2m`, `1h`; seconds if there is no unit.
std::optional<std::chrono::duration<double>> parse_duration(std::string_view text);
/// `64M`, `512K`, `2G`; bytes if there is no unit.
std::optional<std::size_t> parse_bytes(std::string_view text);

}  // namespace gamesolve::detail
