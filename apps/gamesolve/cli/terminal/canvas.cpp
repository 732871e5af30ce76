#include "gamesolve/cli/terminal/canvas.hpp"

#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::terminal {
namespace {

std::string with_escapes(const Styled& run) {
  const Style style = run.style;
  if (style == Style{}) return run.text;
  std::string codes = "\x1b[0";
  const auto add_colour = [&](Colour colour, int black) {
    if (colour == Colour::plain) return;
    codes += ';' + std::to_string(black + (colour == Colour::grey ? 60 : static_cast<int>(colour)));
  };
  add_colour(style.ink, 30);
  add_colour(style.paper, 40);
  if (style.bold) codes += ";1";
  if (style.reverse) codes += ";7";
  return codes + 'm' + run.text + "\x1b[0m";
}

}  // namespace

void Canvas::put(Cell place, std::string_view text, Style style) {
  const std::string harmless = detail::printable(text);
  for (std::string_view rest = harmless; !rest.empty(); ++place.column.index) {
    spots_.set(place, {detail::take_character(rest), style});
  }
}

std::vector<Styled> Canvas::runs(Row row) const {
  int end = size().columns;
  while (end > 0 && spots_.at({row, Column{end - 1}}) == Spot{}) --end;
  std::vector<Styled> found;
  for (int column = 0; column < end; ++column) {
    const Spot& spot = spots_.at({row, Column{column}});
    if (found.empty() || found.back().style != spot.style) found.push_back({{}, spot.style});
    detail::append_utf8(found.back().text, spot.character);
  }
  return found;
}

std::string Canvas::text(bool colour) const {
  std::string all;
  for (int row = 0; row < size().rows; ++row) {
    for (const Styled& run : runs(Row{row})) all += colour ? with_escapes(run) : run.text;
    all.erase(all.find_last_not_of(' ') + 1);
    all += '\n';
  }
  all.erase(all.find_last_not_of('\n') + 1);
  return all + '\n';
}

std::vector<std::string> wrapped(std::string_view text, int width) {
  const auto room = static_cast<std::size_t>(std::max(width, 1));
  std::vector<std::string> lines;
  while (!text.empty()) {
    std::size_t end = text.size();
    if (end > room) end = text.rfind(' ', room);
    if (end == std::string_view::npos || end == 0) end = std::min(text.find(' ', 1), text.size());
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(text.find_first_not_of(' ', end), text.size()));
  }
  return lines;
}

}  // namespace gamesolve::terminal
