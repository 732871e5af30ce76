#include "gamesolve/formats/reports/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

constexpr int tile_pixels = 48;
constexpr int margin_pixels = 24;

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

std::string tile_text(const Tile& tile, int width, bool marked, bool colour) {
  std::string text = padded(printable(tile.text), width);
  if (colour && tile.owner) {
    text = (tile.owner == Player::first ? "\033[1;31m" : "\033[1;36m") + text + "\033[0m";
  }
  if (!marked) return ' ' + text + ' ';
  return colour ? "\033[1;32m[\033[0m" + text + "\033[1;32m]\033[0m" : '[' + text + ']';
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

std::string svg_text(int x, int y, int size, std::string_view fill, const std::string& text) {
  // Centred by hand, since not every renderer knows dominant-baseline.
  return fmt::format(R"(<text x="{}" y="{}" font-size="{}" fill="{}">{}</text>)", x,
                     y + size * 35 / 100, size, fill, xml_escaped(text));
}

std::string svg_tile(const Tile& tile, int left, int top) {
  if (tile.kind == Tile::Kind::gap) return "";
  const int x = left + tile_pixels / 2;
  const int y = top + tile_pixels / 2;
  std::string svg =
      fmt::format(R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="{3}" stroke="#8a7350"/>)",
                  left, top, tile_pixels, tile.dark ? "#b98f62" : "#eedcb5");
  const bool dark_disc = tile.kind == Tile::Kind::disc && tile.owner == Player::first;
  if (tile.kind == Tile::Kind::disc) {
    svg += fmt::format(R"(<circle cx="{}" cy="{}" r="19" fill="{}" stroke="#222"/>)", x, y,
                       dark_disc ? "#222" : "#fff");
  }
  const bool figure = tile.kind == Tile::Kind::glyph;
  const bool needs_text = tile.glyph.empty() && (figure || tile.kind == Tile::Kind::count);
  if (const std::string& shown = needs_text ? tile.text : tile.glyph; !shown.empty()) {
    const int size = std::min(figure ? 38 : 22, 72 / character_count(shown));
    svg += svg_text(x, y, size, dark_disc ? "#fff" : "#111", shown);
  }
  if (!tile.label.empty()) svg += svg_text(left + 7, top + 6, 9, "#4a3a20", tile.label);
  return svg;
}

}  // namespace

std::string draw_text(const Picture& picture, const std::vector<Cell>& marked, bool colour) {
  const Size size = picture.tiles.size();
  const Grid<bool> marks = marks_on(size, marked);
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

std::string draw_svg(const Picture& picture, const std::vector<Cell>& marked,
                     const std::string& caption) {
  const Size size = picture.tiles.size();
  const auto edge = [](int index) { return margin_pixels + index * tile_pixels; };
  const int width = edge(size.columns) + margin_pixels;
  const int bottom = edge(size.rows) + margin_pixels;
  const int height = bottom + (caption.empty() ? 0 : margin_pixels);
  std::string svg =
      fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" role="img" )"
                  R"(font-family="sans-serif" text-anchor="middle"><title>{2}</title>)"
                  R"(<rect width="{0}" height="{1}" fill="#fff"/>)",
                  width, height, caption.empty() ? "Board" : xml_escaped(caption));
  for (int i = 0; i < size.cells(); ++i) {
    const Cell cell = size.cell_at(i);
    svg += svg_tile(picture.tiles.at(cell), edge(cell.column.index), edge(cell.row.index));
  }
  for (const Cell cell : marked) {
    svg += fmt::format(R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" rx="6" fill="none" )"
                       R"(stroke="#0a8a3a" stroke-width="4"/>)",
                       edge(cell.column.index) + 2, edge(cell.row.index) + 2, tile_pixels - 4);
  }
  for (int i = 0; i < std::ssize(picture.column_labels); ++i) {
    svg += svg_text(edge(i) + tile_pixels / 2, bottom - margin_pixels / 2, 13, "#444",
                    picture.column_labels[i]);
  }
  for (int i = 0; i < std::ssize(picture.row_labels); ++i) {
    svg +=
        svg_text(margin_pixels / 2, edge(i) + tile_pixels / 2, 13, "#444", picture.row_labels[i]);
  }
  if (!caption.empty()) {
    const int fitting = std::clamp(width * 17 / 10 / character_count(caption), 6, 15);
    svg += svg_text(width / 2, bottom + margin_pixels / 3, fitting, "#111", caption);
  }
  return svg + "</svg>\n";
}

}  // namespace gamesolve::detail
