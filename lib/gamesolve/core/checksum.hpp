#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "gamesolve/core/random.hpp"

namespace gamesolve::detail {

/// Detects damage, not forgery. Each step is one to one, so a change within any one word always
/// shows. Stored files depend on it, so it must never change.
inline std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t seed = 0) {
  std::uint64_t sum = scramble(seed + bytes.size() + 1);
  const auto absorb = [&](std::size_t at, std::size_t count) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data() + at, count);
    sum = (sum ^ word) * 0x9E3779B97F4A7C15U;
    sum ^= sum >> 29;
  };
  const std::size_t whole = bytes.size() / 8 * 8;
  for (std::size_t at = 0; at < whole; at += 8) absorb(at, 8);
  if (whole < bytes.size()) absorb(whole, bytes.size() - whole);
  return scramble(sum);
}

}  // namespace gamesolve::detail
