#pragma once

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <optional>
#include <string_view>

#include "gamesolve/core/limits.hpp"

namespace gamesolve::detail {

/// A number of `unit`s. A clock that has run out may be negative, and counts as zero.
inline std::optional<Seconds> read_time(std::string_view word, Seconds unit) {
  constexpr Seconds longest = std::chrono::years(1);
  double count = 0;
  const auto [end, problem] = std::from_chars(word.data(), word.data() + word.size(), count);
  if (problem != std::errc{} || end != word.data() + word.size() || !std::isfinite(count))
    return std::nullopt;
  return std::clamp(count * unit, Seconds(0), longest);
}

inline std::optional<Seconds> read_milliseconds(std::string_view word) {
  return read_time(word, std::chrono::milliseconds(1));
}

}  // namespace gamesolve::detail
