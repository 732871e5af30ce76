#include "gamesolve/cli/play/picture_look.hpp"

#include "gamesolve/formats/text.hpp"

namespace gamesolve::cli {

using terminal::CellLook;
using terminal::Colour;

terminal::BoardLook look_of(const Picture& picture, const std::vector<Cell>& marked,
                            const std::map<Cell, Colour>& tints) {
  terminal::BoardLook look{.size = picture.tiles.size()};
  auto cells = Grid<CellLook>::generate(look.size, [&](Cell cell) {
    const Tile& tile = picture.tiles.at(cell);
    look.cell_width = std::max(look.cell_width, detail::character_count(tile.text));
    CellLook drawn{tile.text, {}, std::ranges::find(marked, cell) != marked.end()};
    if (tile.owner) {
      drawn.style = {.ink = tile.owner == Player::first ? Colour::red : Colour::cyan, .bold = true};
    }
    if (tile.dark) drawn.style.paper = Colour::grey;
    if (const auto tint = tints.find(cell); tint != tints.end()) {
      drawn.style = {Colour::black, tint->second};
    }
    return drawn;
  });
  look.cell = [cells = std::move(cells)](Cell cell) { return cells.at(cell); };
  if (!picture.column_labels.empty()) {
    look.column_label = [labels = picture.column_labels](Column at) { return labels.at(at.index); };
  }
  if (!picture.row_labels.empty()) {
    look.row_label = [labels = picture.row_labels](Row at) { return labels.at(at.index); };
  }
  return look;
}

}  // namespace gamesolve::cli
