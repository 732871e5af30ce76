#pragma once

#include <optional>
#include <string>

#include "gamesolve/formats/solo_game.hpp"
#include "gamesolve/minesweeper/view.hpp"

namespace gamesolve::minesweeper::detail {

/// A board to draw.
struct HeatMap {
  /// A digit, `?`, `!`, `*` for a mine or `X` for one that went off.
  Grid<char> symbols;
  /// Of a mine, to be shown in place of `?`. It may be empty.
  Grid<std::optional<double>> chances;
  std::optional<Cell> marked;
  std::string caption;
};

/// As text, coloured text or SVG.
std::string draw(const HeatMap& map, ReportForm form);

/// `33%`, rounded so that only a certainty reads 0% or 100%.
std::string percent(double chance, int decimals = 0);

}  // namespace gamesolve::minesweeper::detail
