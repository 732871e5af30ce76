#pragma once

#include <cstdint>
#include <optional>

#include "gamesolve/search/promises/broken_promise.hpp"

namespace gamesolve::detail {

/// A few milliseconds of checks on the games that can follow `root`. The same seed always gives the
/// same finding.
std::optional<BrokenPromise> quick_check(const Position& root, std::uint64_t seed = 1);

/// An error if quick_check() of the start finds a mistake in rules that are not trusted. Each
/// variant is checked once in a process.
Result<void> check_rules_once(const Position& position);

}  // namespace gamesolve::detail
