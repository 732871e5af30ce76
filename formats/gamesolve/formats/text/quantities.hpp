#pragma once

#include <string_view>

#include "gamesolve/core/result.hpp"

// Numbers with units. An error's message is to follow the name of the option: `takes a time…`.
namespace gamesolve::detail {

/// `500ms`, `1.5s`, `10m`, `2h` or a number of seconds.
Result<double> seconds_in(std::string_view text);

/// `512K`, `64M`, `1.5GiB` or a number of bytes.
Result<double> bytes_in(std::string_view text);

}  // namespace gamesolve::detail
