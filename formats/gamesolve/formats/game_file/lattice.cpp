#include "gamesolve/formats/game_file/lattice.hpp"

#include <algorithm>
#include <optional>

#include "gamesolve/core/ascii.hpp"

namespace gamesolve::detail {
namespace {

using Columns = std::vector<std::size_t>;
constexpr std::size_t widest_drawing = 200;

bool has_dots(const Token& line) {
  return line.text.find('+') != std::string::npos;
}

Columns dots_in(const std::string& line) {
  Columns dots;
  for (std::size_t at = line.find('+'); at != std::string::npos; at = line.find('+', at + 1))
    dots.push_back(at);
  return dots;
}

bool is_margin(std::string_view text) {
  return text.find_first_not_of(" 0123456789") == std::string::npos;
}

/// Every cell stays in its column, for the places of errors.
std::optional<std::string> spelled_out(std::string line, const Columns& dots, bool of_dots) {
  line.resize(std::max(line.size(), dots.back() + 1), ' ');
  if (!is_margin(line.substr(0, dots.front())) || !is_margin(line.substr(dots.back() + 1)))
    return std::nullopt;
  for (const std::size_t at : dots) {
    if (line[at] == ' ') line[at] = '.';
    if (of_dots ? line[at] != '+' : line[at] != '|' && line[at] != '.') return std::nullopt;
  }
  for (std::size_t i = 1; i < dots.size(); ++i) {
    const std::size_t width = dots[i] - dots[i - 1] - 1;
    const std::string between = line.substr(dots[i - 1] + 1, width);
    const std::string_view cell = trim(between);
    const bool fits = cell.empty() || cell == "." ||
                      (of_dots ? cell.find_first_not_of('-') == std::string::npos
                               : cell.size() == 1 && is_letter(cell[0]));
    if (width == 0 || !fits || between.find('\t') != std::string::npos) return std::nullopt;
    line.replace(dots[i - 1] + 1, width, width, ' ');
    line[dots[i - 1] + 1 + (cell.empty() ? width / 2 : cell.data() - between.data())] =
        cell.empty() ? '.' : cell[0];
  }
  return line;
}

}  // namespace

void spell_out_lattice(std::vector<Token>& lines) {
  const auto first = std::ranges::find_if(lines, has_dots);
  if (first == lines.end() || first->text.size() > widest_drawing) return;
  const auto end = std::find_if(lines.rbegin(), lines.rend(), has_dots).base();
  const Columns dots = dots_in(first->text);
  std::vector<Token> spelled(lines.begin(), first);
  for (auto line = first; line != end; ++line) {
    // A row without edges or boxes is a blank line.
    if (line != first && has_dots(*line) && has_dots(line[-1]) &&
        line->place.line > line[-1].place.line + 1) {
      spelled.emplace_back(*spelled_out("", dots, false), Place{line[-1].place.line + 1, 1});
    }
    const std::optional<std::string> text = spelled_out(line->text, dots, has_dots(*line));
    if (!text) return;
    spelled.emplace_back(*text, line->place);
  }
  spelled.insert(spelled.end(), end, lines.end());
  lines = std::move(spelled);
}

}  // namespace gamesolve::detail
