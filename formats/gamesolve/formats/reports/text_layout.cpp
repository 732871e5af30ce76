#include "gamesolve/formats/reports/text_layout.hpp"

#include <algorithm>

#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

Cell at(int row, int column) {
  return {Row{row}, Column{column}};
}

/// `+--- X ---+`, which the reader of game files takes for a frame.
std::string ruling(int width, const std::string& caption = {}) {
  const std::string middle = caption.empty() ? "" : ' ' + caption + ' ';
  const int dashes = std::max(width - 2 - character_count(middle), caption.empty() ? 0 : 2);
  return '+' + std::string(dashes / 2, '-') + middle + std::string(dashes - dashes / 2, '-') + '+';
}

/// Row labels end `gap` characters before their rows. Column labels are in line with `along`.
void add_labels(const Picture& picture, int gap, Row line, Row along, TextLayout& layout) {
  for (int row = 0; row < std::ssize(picture.row_labels); ++row) {
    Cell place = layout.places.at(at(row, 0));
    place.column.index -= gap + character_count(picture.row_labels[row]);
    layout.strokes.push_back({place, picture.row_labels[row]});
  }
  for (int column = 0; column < std::ssize(picture.column_labels); ++column) {
    layout.strokes.push_back(
        {{line, layout.places.at({along, Column{column}}).column}, picture.column_labels[column]});
  }
}

TextLayout of_lattice(const Picture& picture, int margin) {
  const Size size = picture.tiles.size();
  TextLayout layout{.places = Grid<Cell>::generate(size, [&](Cell cell) {
                      return at(cell.row.index, margin + 1 + 2 * cell.column.index);
                    })};
  for (int i = 0; i < size.cells(); ++i) {
    const Cell cell = size.cell_at(i);
    const Tile& tile = picture.tiles.at(cell);
    if (tile.kind != Tile::Kind::line || cell.row.index % 2 == 1) continue;
    layout.strokes.push_back({at(cell.row.index, layout.places.at(cell).column.index - 1),
                              tile.text + tile.text + tile.text});
  }
  add_labels(picture, 1, Row{size.rows}, Row{0}, layout);
  return layout;
}

TextLayout of_hexagons(const Picture& picture, int margin) {
  const Size size = picture.tiles.size();
  TextLayout layout{.places = Grid<Cell>::generate(size, [&](Cell cell) {
                      return at(cell.row.index + 2,
                                margin + 3 + cell.row.index + 2 * cell.column.index);
                    })};
  const bool has_sides = !picture.sides.empty();
  const auto owned_by = [&](Player side) { return has_sides ? std::optional(side) : std::nullopt; };
  const int width = 2 * size.columns + 3;
  for (int row = -1; row <= size.rows; ++row) {
    const int left = margin + 1 + row;
    if (row == -1 || row == size.rows) {
      layout.strokes.push_back({at(row + 2, left), ruling(width, has_sides ? picture.sides[0] : ""),
                                owned_by(Player::first)});
      continue;
    }
    for (const int column : {left, left + width - 1})
      layout.strokes.push_back({at(row + 2, column), "\\", owned_by(Player::second)});
  }
  add_labels(picture, 3, Row{0}, Row{0}, layout);
  // The header stands on the slant too.
  for (TextLayout::Stroke& stroke : layout.strokes) {
    if (stroke.place.row.index == 0) stroke.place.column.index -= 2;
  }
  return layout;
}

TextLayout of_blocks(const Picture& picture, int margin) {
  const Size size = picture.tiles.size();
  const Size blocks = picture.blocks.size();
  const Size each{std::max(size.columns / blocks.columns, 1), std::max(size.rows / blocks.rows, 1)};
  TextLayout layout{.places = Grid<Cell>::generate(size, [&](Cell cell) {
                      const auto [row, column] = cell;
                      return at(1 + row.index + row.index / each.rows,
                                margin + 3 + 3 * column.index + column.index / each.columns);
                    })};
  const int width = 3 * each.columns + 2;
  const auto add_frame = [&](Cell cell, const Block& block, bool whole) {
    const int top = cell.row.index * (each.rows + 1);
    const int left = margin + 1 + cell.column.index * (width - 1);
    layout.strokes.push_back({at(top, left), ruling(width, block.text), block.owner, block.active});
    if (!whole) return;
    layout.strokes.push_back({at(top + each.rows + 1, left), ruling(width), {}, block.active});
    for (int row = top + 1; row <= top + each.rows; ++row) {
      for (const int column : {left, left + width - 1})
        layout.strokes.push_back({at(row, column), "|", {}, block.active});
    }
  };
  // Neighbours share their frames, so what tells most is drawn last.
  for (int pass = 0; pass < 3; ++pass) {
    for (int i = 0; i < blocks.cells(); ++i) {
      const Block& block = picture.blocks.at(blocks.cell_at(i));
      if (pass == 0 || pass == (block.owner ? 2 : int{block.active}))
        add_frame(blocks.cell_at(i), pass == 0 ? Block{} : block, pass < 2);
    }
  }
  add_labels(picture, 3, Row{size.rows + blocks.rows + 1}, Row{0}, layout);
  return layout;
}

}  // namespace

std::optional<TextLayout> layout_of(const Picture& picture) {
  const Size size = picture.tiles.size();
  if (size.cells() == 0 ||
      (picture.tiling == Tiling::squares && picture.blocks.size().cells() == 0))
    return std::nullopt;
  for (int i = 0; i < size.cells(); ++i) {
    if (character_count(picture.tiles.at(size.cell_at(i)).text) != 1) return std::nullopt;
  }
  int margin = 0;
  for (const auto& label : picture.row_labels) margin = std::max(margin, character_count(label));
  TextLayout layout = picture.tiling == Tiling::lattice    ? of_lattice(picture, margin)
                      : picture.tiling == Tiling::hexagons ? of_hexagons(picture, margin)
                                                           : of_blocks(picture, margin);
  const auto include = [&](Cell place, int width) {
    layout.extent = {std::max(layout.extent.columns, place.column.index + width),
                     std::max(layout.extent.rows, place.row.index + 1)};
  };
  include(layout.places.at(size.cell_at(size.cells() - 1)), 2);
  for (const auto& stroke : layout.strokes) include(stroke.place, character_count(stroke.text));
  return layout;
}

}  // namespace gamesolve::detail
