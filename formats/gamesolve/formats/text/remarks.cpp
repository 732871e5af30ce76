#include "gamesolve/formats/text/remarks.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {

bool is_remark(std::string_view line) {
  line = trim(line);
  return line.empty() || line[0] == '#';
}

bool could_be_title(std::string_view line) {
  line = trim(line);
  // A date has two slashes.
  if (line.starts_with('{') || line.starts_with('[') || std::ranges::count(line, '/') > 2) {
    return false;
  }
  const auto in_word = [](char c) { return is_letter(c) || (c & 0x80) != 0; };
  return std::ranges::adjacent_find(
             line, [&](char a, char b) { return in_word(a) && in_word(b); }) != line.end();
}

std::string_view below_titles(std::string_view text) {
  for (std::string_view rest = text; !rest.empty(); text = rest) {
    const std::string_view line = take_line(rest);
    if (!is_remark(line) && !could_be_title(line)) break;
  }
  return text;
}

}  // namespace gamesolve::detail
