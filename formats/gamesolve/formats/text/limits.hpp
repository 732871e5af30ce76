#pragma once

#include <cstddef>
#include <string_view>

#include "gamesolve/core/result.hpp"

// The limits on input that docs/formats.md states. They keep any refusal quick and small.
namespace gamesolve::detail {

inline constexpr std::size_t max_file_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_line_bytes = std::size_t{1} << 20;
inline constexpr int max_nesting = 64;
/// The most cells or moves in one game, each of which takes far more memory than its text.
inline constexpr std::size_t max_items = 2'000'000;
/// The most lines in one game's text, blank ones apart.
inline constexpr std::size_t max_lines = 100'000;

/// The error for a file or a line of more than `limit` bytes, a whole number of MiB.
Error too_large(std::string_view thing, std::size_t limit, Place place = {});
/// The error for a game with more cells, moves or lines than it may have.
Error too_many(std::string_view things, Place place, std::size_t limit = max_items);

}  // namespace gamesolve::detail
