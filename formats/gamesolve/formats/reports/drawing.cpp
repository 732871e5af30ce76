#include "gamesolve/formats/reports/drawing.hpp"

#include <algorithm>

#include "gamesolve/formats/reports/text_layout.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

Grid<bool> marks_on(Size size, const std::vector<Cell>& marked) {
  Grid<bool> marks(size);
  for (const Cell cell : marked) {
    if (size.contains(cell)) marks.set(cell, true);
  }
  return marks;
}

bool is_edge(Size size, Row row) {
  return row.index == 0 || row.index == size.rows - 1;
}

std::string padded(const std::string& text, int width) {
  return std::string(std::max(width - character_count(text), 0), ' ') + text;
}

void add_line(std::string& text, const std::string& line) {
  text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
}

/// In an owner's colour, or in green for what is to be noticed.
std::string inked(const std::string& text, std::optional<Player> owner, bool notable, bool colour) {
  if (!colour || (!owner && !notable)) return text;
  const std::string code = !owner ? "32" : owner == Player::first ? "31" : "36";
  return "\033[1;" + code + 'm' + text + "\033[0m";
}

std::string tile_text(const Tile& tile, int width, bool marked, bool colour) {
  const std::string text = inked(padded(printable(tile.text), width), tile.owner, false, colour);
  if (!marked) return ' ' + text + ' ';
  return inked("[", {}, true, colour) + text + inked("]", {}, true, colour);
}

/// The names of a row's pits, or else of its other tiles.
std::string tile_labels(const Picture& picture, Row row, int width, bool of_pits) {
  std::string labels;
  for (int column = 0; column < picture.tiles.size().columns; ++column) {
    const Tile& tile = picture.tiles.at({row, Column{column}});
    const bool wanted = (tile.kind == Tile::Kind::count) == of_pits;
    labels += ' ' + padded(wanted ? tile.label : "", width) + ' ';
  }
  return labels;
}

/// What stands to the right of a row: its squares' numbers, or the names of its stores.
std::string side_note(const Picture& picture, Row row) {
  const Size size = picture.tiles.size();
  std::vector<std::string> stores;
  for (int column = 0; column < size.columns && !is_edge(size, row); ++column) {
    const Tile& tile = picture.tiles.at({row, Column{column}});
    if (tile.kind == Tile::Kind::count && !tile.label.empty()) {
      stores.push_back(tile.label + ' ' + tile.text);
    }
  }
  if (!stores.empty()) return joined(stores, ", ");
  return picture.column_labels.empty() ? tile_labels(picture, row, 2, false) : "";
}

std::string draw_laid_out(const Picture& picture, const TextLayout& layout, const Grid<bool>& marks,
                          bool colour) {
  Grid<std::string> spots(layout.extent, " ");
  const auto put = [&](TextLayout::Stroke stroke) {
    const std::string harmless = printable(stroke.text);
    for (std::string_view rest = harmless; !rest.empty(); ++stroke.place.column.index) {
      std::string character;
      append_utf8(character, take_character(rest));
      spots.set(stroke.place, inked(character, stroke.owner, stroke.active, colour));
    }
  };
  for (const TextLayout::Stroke& stroke : layout.strokes) put(stroke);
  for (int i = 0; i < marks.size().cells(); ++i) {
    const Cell cell = marks.size().cell_at(i);
    const Cell place = layout.places.at(cell);
    if (marks.at(cell)) put({{place.row, Column{place.column.index - 1}}, "[ ]", {}, true});
    put({place, picture.tiles.at(cell).text, picture.tiles.at(cell).owner});
  }
  std::string text;
  for (int row = 0; row < layout.extent.rows; ++row) {
    std::string line;
    for (int column = 0; column < layout.extent.columns; ++column)
      line += spots.at({Row{row}, Column{column}});
    add_line(text, line);
  }
  return text;
}

}  // namespace

std::string draw_text(const Picture& picture, const std::vector<Cell>& marked, bool colour) {
  const Size size = picture.tiles.size();
  const Grid<bool> marks = marks_on(size, marked);
  if (const auto layout = layout_of(picture)) return draw_laid_out(picture, *layout, marks, colour);
  int width = 1;
  int margin = 0;
  for (int i = 0; i < size.cells(); ++i) {
    const Tile& tile = picture.tiles.at(size.cell_at(i));
    width = std::max(width, character_count(tile.text));
    if (tile.kind == Tile::Kind::count && is_edge(size, size.cell_at(i).row))
      width = std::max(width, character_count(tile.label));
  }
  for (const auto& label : picture.column_labels) width = std::max(width, character_count(label));
  for (const auto& label : picture.row_labels) margin = std::max(margin, character_count(label));
  const std::string indent(margin + 1, ' ');
  const std::string rule = indent + '+' + std::string(size.columns * (width + 2), '-') + '+';

  std::string text;
  const auto add_labels = [&](const std::string& labels) {
    if (labels.find_first_not_of(' ') != std::string::npos) add_line(text, indent + ' ' + labels);
  };
  if (size.rows > 1) add_labels(tile_labels(picture, Row{0}, width, true));
  add_line(text, rule);
  for (int row = 0; row < size.rows; ++row) {
    const bool named = row < std::ssize(picture.row_labels);
    std::string line = padded(named ? picture.row_labels[row] : "", margin) + " |";
    for (int column = 0; column < size.columns; ++column) {
      const Cell cell{Row{row}, Column{column}};
      line += tile_text(picture.tiles.at(cell), width, marks.at(cell), colour);
    }
    add_line(text, line + "|   " + side_note(picture, Row{row}));
  }
  add_line(text, rule);
  if (size.rows > 0) add_labels(tile_labels(picture, Row{size.rows - 1}, width, true));
  std::string labels;
  for (const auto& label : picture.column_labels) labels += ' ' + padded(label, width) + ' ';
  add_labels(labels);
  return text;
}

}  // namespace gamesolve::detail
