#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "gamesolve/core/setup.hpp"
#include "gamesolve/games/connect4/rays.hpp"

// Checks what users write. None of it is timed, so one copy on the widest word serves every size.
namespace gamesolve::connect4 {

struct WideStones {
  Bits128 mover = 0;
  Bits128 filled = 0;
};

Result<Size> read_size(const Setup& setup);
/// Refuses a board that breaks the rules, naming a cell.
Result<WideStones> read_stones(const Setup& setup, Size size);

/// From 0.
Result<int> parse_column(std::string_view text, int columns);
Error full_column(int column);

/// The columns, from 0, of a game that ends in these stones. On boards much wider than the
/// standard one, the search may give up although there is such a game.
std::optional<std::vector<std::uint8_t>> order_of_moves(const WideStones& stones, Size size);

}  // namespace gamesolve::connect4
