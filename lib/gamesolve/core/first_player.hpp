#pragma once

#include <string>
#include <string_view>

#include "gamesolve/core/game_info.hpp"

// Rules call the first player X. Where a board shows that O began, they are given it with the
// letters exchanged, and the position exchanges them back.
namespace gamesolve::detail {

/// The option by which a reader says so. No file has it, since the board tells.
inline constexpr std::string_view o_began = "o-began";

inline bool is_begun_by_o(const GameInfo& info) {
  return !info.options.empty() && info.options.back().name == o_began;
}

inline void exchange_x_and_o(std::string& symbol) {
  if (symbol == "X" || symbol == "O") symbol = symbol == "X" ? "O" : "X";
}

}  // namespace gamesolve::detail
