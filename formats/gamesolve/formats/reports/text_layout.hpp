#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gamesolve/core/picture.hpp"

namespace gamesolve::detail {

/// Where a picture's parts stand among the characters of a text or a window.
struct TextLayout {
  /// A part that is no tile: a label, or a piece of a frame.
  struct Stroke {
    Cell place;
    std::string text;
    std::optional<Player> owner{};
    bool active = false;
  };

  Size extent;
  Grid<Cell> places;            ///< of each tile's one character, which has room on both sides
  std::vector<Stroke> strokes;  ///< later ones cover earlier ones, and tiles cover all
};

/// For hexagons, a lattice or blocks. Nothing for a plain table of squares, or for wide tiles.
std::optional<TextLayout> layout_of(const Picture& picture);

}  // namespace gamesolve::detail
