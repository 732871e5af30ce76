#pragma once

#include <string>
#include <string_view>

#include "gamesolve/core/game_info.hpp"
#include "gamesolve/core/setup.hpp"

// What games share whose move is to fill a cell with a name such as `b2`.
namespace gamesolve::detail {

std::string cell_name(Cell cell, Size size, Coordinates coordinates);
Result<Cell> parse_cell(std::string_view text, Size size, Coordinates coordinates);

/// The side to move where X begins and each move adds a stone. Any stated turn must agree.
Result<Player> turn_by_stones(const Setup& setup, int x_stones, int o_stones);

inline std::string x_or_o(Player player) {
  return player == Player::first ? "X" : "O";
}

}  // namespace gamesolve::detail
