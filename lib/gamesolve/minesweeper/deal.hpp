#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "gamesolve/minesweeper/view.hpp"

namespace gamesolve::minesweeper {

struct Level {
  std::string_view name;
  Size size;
  int mines = 0;
};

inline constexpr std::array<Level, 3> levels = {
    {{"beginner", {9, 9}, 10}, {"intermediate", {16, 16}, 40}, {"expert", {30, 16}, 99}}};

/// How the mines are to be laid once the first cell is chosen.
struct Deal {
  Size size = levels[0].size;
  int mines = levels[0].mines;
  FirstClick first_click = FirstClick::safe;
  bool no_guess = false;  ///< logic alone clears the board; the first click is then a zero
  std::uint64_t seed = 0;

  /// What the first click is promised.
  FirstClick promise() const { return no_guess ? FirstClick::zero : first_click; }
  bool operator==(const Deal&) const = default;
};

/// Fails if the size is out of range, or if the mines fit round no first click at all.
Result<void> check(const Deal& deal);

/// True for each mine. The same deal and cell give the same board on every platform. Fails if the
/// mines do not fit round this cell, or if no board that logic can clear turns up.
Result<Grid<bool>> lay_mines(const Deal& deal, Cell first);

}  // namespace gamesolve::minesweeper
