#include <fmt/core.h>

#include <algorithm>

#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

constexpr int tile_pixels = 48;
constexpr int half_tile = tile_pixels / 2;
constexpr int margin_pixels = 24;
constexpr int hexagon_radius = 28;  // from its centre to the corners above and below
constexpr int side_pixels = 8;
constexpr int lattice_step = 32;
constexpr std::string_view green = "#0a8a3a";

struct Point {
  int x;
  int y;
};

/// Where the tiles lie.
struct Geometry {
  Point first;  ///< the centre of the top left one
  Point step;
  int slant = 0;  ///< how much further right each row is

  Point centre(int row, int column) const {
    return {first.x + column * step.x + row * slant, first.y + row * step.y};
  }
  Point centre(Cell cell) const { return centre(cell.row.index, cell.column.index); }
};

Geometry geometry_of(Tiling tiling) {
  if (tiling == Tiling::lattice) return {{40, 40}, {lattice_step, lattice_step}};
  if (tiling == Tiling::hexagons)
    return {{60, 60}, {tile_pixels, hexagon_radius * 3 / 2}, half_tile};
  return {{margin_pixels + half_tile, margin_pixels + half_tile}, {tile_pixels, tile_pixels}};
}

std::string_view stone_colour(Player owner) {
  return owner == Player::first ? "#222" : "#fff";
}

/// For what a player has won: a box or a block.
std::string_view ink_of(Player owner) {
  return owner == Player::first ? "#c62828" : "#1565c0";
}

std::string svg_text(int x, int y, int size, std::string_view fill, const std::string& text) {
  // Centred by hand, since not every renderer knows dominant-baseline.
  return fmt::format(R"(<text x="{}" y="{}" font-size="{}" fill="{}">{}</text>)", x,
                     y + size * 35 / 100, size, fill, xml_escaped(text));
}

/// A rectangle that reaches so far from its centre each way.
std::string svg_rect(Point centre, Point reach, std::string_view style) {
  return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" {}/>)", centre.x - reach.x,
                     centre.y - reach.y, 2 * reach.x, 2 * reach.y, style);
}

/// Clockwise from the top.
Point corner(Point centre, int number) {
  constexpr int r = hexagon_radius;
  constexpr std::array<Point, 6> corners = {{{0, -r},
                                             {half_tile, -r / 2},
                                             {half_tile, r / 2},
                                             {0, r},
                                             {-half_tile, r / 2},
                                             {-half_tile, -r / 2}}};
  return {centre.x + corners[number].x, centre.y + corners[number].y};
}

std::string svg_corners(Point centre, std::initializer_list<int> numbers) {
  std::string points;
  for (const int number : numbers)
    points += fmt::format("{},{} ", corner(centre, number).x, corner(centre, number).y);
  return points;
}

std::string svg_hexagon(Point centre, std::string_view style) {
  return fmt::format(R"(<polygon points="{}" {}/>)", svg_corners(centre, {0, 1, 2, 3, 4, 5}),
                     style);
}

/// Bands along the rim, whose inner halves the hexagons then cover.
std::string svg_sides(Size size, const Geometry& geometry) {
  std::array<std::string, 4> sides;  // left, right, top, bottom
  for (int row = 0; row < size.rows; ++row) {
    sides[0] += svg_corners(geometry.centre(row, 0), {5, 4});
    sides[1] += svg_corners(geometry.centre(row, size.columns - 1), {1, 2});
  }
  for (int column = 0; column < size.columns; ++column) {
    sides[2] += svg_corners(geometry.centre(0, column), {5, 0, 1});
    sides[3] += svg_corners(geometry.centre(size.rows - 1, column), {4, 3, 2});
  }
  std::string svg;
  for (int side = 0; side < 4; ++side) {
    // The outline is a wider band below.
    for (const int outline : {2, 0}) {
      svg += fmt::format(
          R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{}" stroke-linejoin="round" stroke-linecap="round"/>)",
          sides[side], stone_colour(outline > 0 || side >= 2 ? Player::first : Player::second),
          2 * side_pixels + outline);
    }
  }
  return svg;
}

std::string svg_tile(const Tile& tile, Point centre, Tiling tiling) {
  if (tile.kind == Tile::Kind::gap) return "";
  const auto [x, y] = centre;
  const std::string ground =
      fmt::format(R"(fill="{}" stroke="#8a7350")", tile.dark ? "#b98f62" : "#eedcb5");
  std::string svg = tiling == Tiling::hexagons ? svg_hexagon(centre, ground)
                                               : svg_rect(centre, {half_tile, half_tile}, ground);
  const bool dark_disc = tile.kind == Tile::Kind::disc && tile.owner == Player::first;
  if (tile.kind == Tile::Kind::disc) {
    svg += fmt::format(R"(<circle cx="{}" cy="{}" r="19" fill="{}" stroke="#222"/>)", x, y,
                       stone_colour(dark_disc ? Player::first : Player::second));
  }
  const bool figure = tile.kind == Tile::Kind::glyph;
  const bool needs_text = tile.glyph.empty() && (figure || tile.kind == Tile::Kind::count);
  if (const std::string& shown = needs_text ? tile.text : tile.glyph; !shown.empty()) {
    const int size = std::min(figure ? 38 : 22, 72 / character_count(shown));
    svg += svg_text(x, y, size, dark_disc ? "#fff" : "#111", shown);
  }
  if (!tile.label.empty())
    svg += svg_text(x - half_tile + 7, y - half_tile + 6, 9, "#4a3a20", tile.label);
  return svg;
}

/// How far an edge of a lattice reaches from its centre.
Point reach_of_edge(Cell cell, int along, int across) {
  return cell.row.index % 2 == 0 ? Point{along, across} : Point{across, along};
}

std::string svg_lattice_tile(const Tile& tile, Cell cell, Point centre) {
  switch (tile.kind) {
    case Tile::Kind::gap:
      return "";
    case Tile::Kind::dot:
      return fmt::format(R"(<circle cx="{}" cy="{}" r="6" fill="#222"/>)", centre.x, centre.y);
    case Tile::Kind::line:
      return svg_rect(centre, reach_of_edge(cell, lattice_step, 3), R"(fill="#222")");
    case Tile::Kind::empty:
      return svg_rect(centre, reach_of_edge(cell, lattice_step - 6, 1), R"(fill="#e2e2e2")");
    default:
      const std::string_view ink = tile.owner ? ink_of(*tile.owner) : "#111";
      return svg_rect(centre, {lattice_step - 3, lattice_step - 3},
                      fmt::format(R"(fill="{}" fill-opacity=".2")", ink)) +
             svg_text(centre.x, centre.y, 30, ink, tile.text);
  }
}

std::string svg_blocks(const Picture& picture, const Geometry& geometry) {
  const Size blocks = picture.blocks.size();
  std::string svg;
  for (int i = 0; i < blocks.cells(); ++i) {
    const Cell cell = blocks.cell_at(i);
    const Block& block = picture.blocks.at(cell);
    const Point reach{half_tile * picture.tiles.size().columns / blocks.columns,
                      half_tile * picture.tiles.size().rows / blocks.rows};
    const Point centre{geometry.first.x - half_tile + (2 * cell.column.index + 1) * reach.x,
                       geometry.first.y - half_tile + (2 * cell.row.index + 1) * reach.y};
    const std::string_view veil = block.owner    ? R"("#fff" fill-opacity=".7")"
                                  : block.active ? R"("#2ecc71" fill-opacity=".3")"
                                                 : R"("none")";
    svg += svg_rect(centre, reach, fmt::format(R"(fill={} stroke="#222" stroke-width="4")", veil));
    if (block.owner)
      svg += svg_text(centre.x, centre.y, 2 * reach.y, ink_of(*block.owner), block.text);
  }
  return svg;
}

std::string svg_mark(Cell cell, Point centre, Tiling tiling) {
  const std::string style = fmt::format(R"(fill="none" stroke="{}" stroke-width="4")", green);
  if (tiling == Tiling::hexagons) return svg_hexagon(centre, style);
  const Point reach = tiling == Tiling::lattice ? reach_of_edge(cell, lattice_step - 8, 7)
                                                : Point{half_tile - 2, half_tile - 2};
  return svg_rect(centre, reach, R"(rx="6" )" + style);
}

}  // namespace

std::string draw_svg(const Picture& picture, const std::vector<Cell>& marked,
                     const std::string& caption) {
  const Size size = picture.tiles.size();
  const Geometry geometry = geometry_of(picture.tiling);
  const Point last = geometry.centre(size.rows - 1, size.columns - 1);
  const int width = last.x + geometry.first.x;
  const int bottom = last.y + geometry.first.y;
  const int height = bottom + (caption.empty() ? 0 : margin_pixels);
  std::string svg =
      fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" role="img" )"
                  R"(font-family="sans-serif" text-anchor="middle"><title>{2}</title>)"
                  R"(<rect width="{0}" height="{1}" fill="#fff"/>)",
                  width, height, caption.empty() ? "Board" : xml_escaped(caption));
  if (picture.tiling == Tiling::hexagons && !picture.sides.empty())
    svg += svg_sides(size, geometry);
  for (int i = 0; i < size.cells(); ++i) {
    const Cell cell = size.cell_at(i);
    const Tile& tile = picture.tiles.at(cell);
    svg += picture.tiling == Tiling::lattice
               ? svg_lattice_tile(tile, cell, geometry.centre(cell))
               : svg_tile(tile, geometry.centre(cell), picture.tiling);
  }
  svg += svg_blocks(picture, geometry);
  for (const Cell cell : marked) svg += svg_mark(cell, geometry.centre(cell), picture.tiling);
  for (int i = 0; i < std::ssize(picture.column_labels); ++i) {
    svg += svg_text(geometry.centre(size.rows - 1, i).x + geometry.slant,
                    bottom - margin_pixels / 2, 13, "#444", picture.column_labels[i]);
  }
  for (int i = 0; i < std::ssize(picture.row_labels); ++i) {
    svg += svg_text(margin_pixels / 2 + i * geometry.slant, geometry.centre(i, 0).y, 13, "#444",
                    picture.row_labels[i]);
  }
  if (!caption.empty()) {
    const int fitting = std::clamp(width * 17 / 10 / character_count(caption), 6, 15);
    svg += svg_text(width / 2, bottom + margin_pixels / 3, fitting, "#111", caption);
  }
  return svg + "</svg>\n";
}

}  // namespace gamesolve::detail
