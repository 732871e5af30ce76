#include "gamesolve/formats/minesweeper/heat_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::minesweeper::detail {
namespace {

using namespace gamesolve::detail;

struct Shade {
  int terminal;  ///< of the 256 colours
  std::string_view svg;
};

/// Blue for safe, then from pale yellow to red, which needs no telling of red from green.
Shade shade_of(double chance) {
  constexpr std::array<std::pair<double, Shade>, 7> scale = {{{0, {117, "#87d7ff"}},
                                                              {0.1, {230, "#ffffd7"}},
                                                              {0.2, {228, "#ffff87"}},
                                                              {0.3, {221, "#ffd75f"}},
                                                              {0.5, {215, "#ffaf5f"}},
                                                              {0.75, {209, "#ff875f"}},
                                                              {1, {203, "#ff5f5f"}}}};
  return std::ranges::find_if(scale, [&](const auto& step) { return chance <= step.first; })
      ->second;
}

std::optional<double> chance_at(const HeatMap& map, Cell cell) {
  const std::optional<double>* chance = map.chances.find(cell);
  return chance != nullptr ? *chance : std::nullopt;
}

std::string label_at(const HeatMap& map, Cell cell) {
  if (const std::optional<double> chance = chance_at(map, cell))
    return *chance == 1 ? "*" : percent(*chance);
  return {map.symbols.at(cell) == '0' ? '.' : map.symbols.at(cell)};
}

std::string text_at(const HeatMap& map, Cell cell, int width, bool colour) {
  const std::optional<double> chance = chance_at(map, cell);
  const char symbol = map.symbols.at(cell);
  const char mark = cell == map.marked ? '>' : chance && symbol == '!' ? '!' : ' ';
  std::string text = fmt::format("{}{:^{}}", mark, label_at(map, cell), width);
  if (!colour || (!chance && (is_digit(symbol) || symbol == '?'))) return text;
  if (!chance) return "\033[1;31m" + text + "\033[0m";
  return fmt::format("\033[{}38;5;16;48;5;{}m{}\033[0m", cell == map.marked ? "1;4;" : "",
                     shade_of(*chance).terminal, text);
}

std::string draw_as_text(const HeatMap& map, bool colour) {
  const Size size = map.symbols.size();
  const int letters = static_cast<int>(column_letters(Column{size.columns - 1}).size());
  const int width = map.chances.size().cells() > 0 ? 3 : letters;
  const int margin = static_cast<int>(std::to_string(size.rows).size());
  std::string text;
  for (int row = -1; row < size.rows; ++row) {
    text += fmt::format("{:>{}} ", row < 0 ? "" : std::to_string(row + 1), margin);
    for (int column = 0; column < size.columns; ++column) {
      text += row < 0 ? fmt::format(" {:^{}}", column_letters(Column{column}), width)
                      : text_at(map, {Row{row}, Column{column}}, width, colour);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text + '\n' + map.caption + '\n';
}

constexpr int cell_pixels = 36;
constexpr int line_pixels = 20;

std::string svg_text(int x, int y, const std::string& text, std::string_view attributes = {}) {
  return fmt::format(R"(<text x="{}" y="{}"{}>{}</text>)", x, y, attributes, xml_escaped(text));
}

std::string svg_square(Cell cell, std::string_view attributes) {
  return fmt::format(R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" {3}/>)",
                     (cell.column.index + 1) * cell_pixels, (cell.row.index + 1) * cell_pixels,
                     cell_pixels, attributes);
}

std::string svg_at(const HeatMap& map, Cell cell) {
  constexpr std::array<std::string_view, 9> inks = {
      "", "#0000d0", "#007000", "#c00000", "#000070", "#700000", "#007070", "#000000", "#606060"};
  const std::optional<double> chance = chance_at(map, cell);
  const char symbol = map.symbols.at(cell);
  std::string_view fill = is_digit(symbol) ? "#f4f4f4" : "#c4c4c4";
  if (chance || symbol == 'X') fill = shade_of(chance.value_or(1)).svg;
  std::string svg = svg_square(cell, fmt::format(R"(fill="{}" stroke="#808080")", fill));
  const int x = (cell.column.index + 1) * cell_pixels + cell_pixels / 2;
  const int y = (cell.row.index + 1) * cell_pixels + cell_pixels / 2;
  if (chance && symbol == '!') svg += svg_text(x - 13, y - 6, "!");
  if (chance && *chance < 1) return svg + svg_text(x, y + 4, label_at(map, cell));
  if (!chance && (symbol == '0' || symbol == '?')) return svg;
  const std::string_view ink = is_digit(symbol) ? inks[symbol - '0'] : "#000000";
  return svg + svg_text(x, y + 7, label_at(map, cell),
                        fmt::format(R"( font-size="20" font-weight="bold" fill="{}")", ink));
}

std::string draw_as_svg(const HeatMap& map) {
  constexpr int letter_pixels = 7;
  const Size size = map.symbols.size();
  std::string body;
  for (int column = 0; column < size.columns; ++column) {
    body += svg_text((2 * column + 3) * cell_pixels / 2, cell_pixels - 8,
                     column_letters(Column{column}));
  }
  for (int row = 0; row < size.rows; ++row) {
    body += '\n' +
            svg_text(cell_pixels / 2, (2 * row + 3) * cell_pixels / 2 + 4, std::to_string(row + 1));
    for (int column = 0; column < size.columns; ++column)
      body += svg_at(map, {Row{row}, Column{column}});
  }
  if (map.marked)
    body += svg_square(*map.marked, R"(fill="none" stroke="#000000" stroke-width="3")");
  int width = (size.columns + 2) * cell_pixels;
  int height = (size.rows + 1) * cell_pixels + line_pixels / 2;
  for (std::string_view rest = map.caption; !rest.empty();) {
    const std::string line(take_line(rest));
    width = std::max(width, 2 * cell_pixels + letter_pixels * static_cast<int>(line.size()));
    body += '\n' + svg_text(cell_pixels, height += line_pixels, line, R"( text-anchor="start")");
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
      R"(font-family="sans-serif" font-size="12" text-anchor="middle">)"
      "\n"
      R"(<rect width="{0}" height="{1}" fill="#ffffff"/>{2})"
      "\n</svg>\n",
      width, height + line_pixels, body);
}

}  // namespace

std::string percent(double chance, int decimals) {
  if (chance == 0 || chance == 1) return chance == 0 ? "0%" : "100%";
  const double step = std::pow(10, -decimals);
  return fmt::format("{:.{}f}%", std::clamp(100 * chance, step, 100 - step), decimals);
}

std::string draw(const HeatMap& map, ReportForm form) {
  return form == ReportForm::svg ? draw_as_svg(map)
                                 : draw_as_text(map, form == ReportForm::coloured_text);
}

}  // namespace gamesolve::minesweeper::detail
