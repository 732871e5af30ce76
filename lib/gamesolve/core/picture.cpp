#include "gamesolve/core/picture.hpp"

namespace gamesolve {
namespace {

Tile tile_of(const std::string& text, const CellInfo& cells) {
  if (cells.numbers) return {.kind = Tile::Kind::count, .text = text};
  const std::size_t symbol = text.size() == 1 ? cells.symbols.find(text) : std::string::npos;
  if (symbol == 0) return {.text = text};
  if (symbol > 2) return {.kind = Tile::Kind::glyph, .text = text, .glyph = text};
  const Player owner = symbol == 1 ? Player::first : Player::second;
  return {.kind = Tile::Kind::disc, .text = text, .owner = owner};
}

/// A box without an owner is a gap, since no move is made there.
Tile in_lattice(const Tile& tile, Cell cell) {
  const bool is_empty = tile.kind == Tile::Kind::empty;
  if (cell.row.index % 2 != cell.column.index % 2)
    return is_empty ? tile : Tile{.kind = Tile::Kind::line, .text = tile.text};
  if (cell.row.index % 2 == 0) return {.kind = Tile::Kind::dot, .text = tile.text};
  return is_empty ? Tile{.kind = Tile::Kind::gap, .text = " "} : tile;
}

}  // namespace

std::string column_letters(Column column) {
  std::string letters;
  for (int rest = column.index; rest >= 0; rest = rest / 26 - 1) {
    letters.insert(letters.begin(), static_cast<char>('a' + rest % 26));
  }
  return letters;
}

Picture picture_of(const Setup& setup, const GameInfo& info) {
  Size size{0, static_cast<int>(setup.rows.size())};
  for (const auto& row : setup.rows) {
    size.columns = std::max(size.columns, static_cast<int>(row.size()));
  }
  Picture picture{.tiling = info.tiling};
  picture.tiles = Grid<Tile>::generate(size, [&](Cell cell) {
    const auto& row = setup.rows[cell.row.index];
    if (cell.column.index >= std::ssize(row)) return Tile{.kind = Tile::Kind::gap, .text = " "};
    const Tile tile = tile_of(row[cell.column.index].text, info.cells);
    return info.tiling == Tiling::lattice ? in_lattice(tile, cell) : tile;
  });
  if (info.coordinates == Coordinates::none) return picture;

  const bool numbered = info.coordinates == Coordinates::column_numbers;
  for (int column = 0; column < size.columns; ++column) {
    picture.column_labels.push_back(numbered ? std::to_string(column + 1)
                                             : column_letters(Column{column}));
  }
  const bool from_top = info.coordinates == Coordinates::rows_from_top;
  for (int row = 0; row < size.rows && !numbered; ++row) {
    picture.row_labels.push_back(std::to_string(from_top ? row + 1 : size.rows - row));
  }
  return picture;
}

}  // namespace gamesolve
