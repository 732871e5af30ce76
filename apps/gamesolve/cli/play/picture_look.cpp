#include "gamesolve/cli/play/picture_look.hpp"

#include "gamesolve/formats/reports/text_layout.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {

using terminal::CellLook;
using terminal::Colour;

namespace {

/// A map of the tiles' names, for a board whose margins cannot give them.
std::vector<std::string> names_of(const Grid<Tile>& tiles) {
  const Size size = tiles.size();
  int width = 0;
  for (int i = 0; i < size.cells(); ++i) {
    width = std::max(width, detail::character_count(tiles.at(size.cell_at(i)).label));
  }
  if (width == 0) return {};
  std::vector<std::string> rows(size.rows, "   |");
  for (int i = 0; i < size.cells(); ++i) {
    const std::string& label = tiles.at(size.cell_at(i)).label;
    rows[i / size.columns] += std::string(width + 1 - detail::character_count(label), ' ') + label;
  }
  return rows;
}

terminal::Style style_of(std::optional<Player> owner) {
  if (!owner) return {};
  return {.ink = owner == Player::first ? Colour::red : Colour::cyan, .bold = true};
}

terminal::Shape shape_of(const detail::TextLayout& layout) {
  terminal::Shape shape{layout.extent, layout.places};
  for (const auto& [place, text, owner, active] : layout.strokes) {
    const terminal::Style lit{.ink = Colour::green, .bold = true};
    shape.background.push_back({place, {text, active ? lit : style_of(owner)}});
  }
  return shape;
}

}  // namespace

terminal::BoardLook look_of(const Picture& picture, const std::vector<Cell>& marked,
                            const std::map<Cell, Colour>& tints) {
  terminal::BoardLook look{.size = picture.tiles.size(), .notes = names_of(picture.tiles)};
  auto cells = Grid<CellLook>::generate(look.size, [&](Cell cell) {
    const Tile& tile = picture.tiles.at(cell);
    look.cell_width = std::max(look.cell_width, detail::character_count(tile.text));
    CellLook drawn{tile.text, style_of(tile.owner),
                   std::ranges::find(marked, cell) != marked.end()};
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
  if (const auto layout = detail::layout_of(picture)) {
    look.shape = shape_of(*layout);
    look.tight = true;
  }
  return look;
}

}  // namespace gamesolve::cli
