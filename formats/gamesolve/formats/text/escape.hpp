#pragma once

#include <string>
#include <string_view>

// Users' text, made harmless where it is shown.
namespace gamesolve::detail {

/// For a terminal: valid UTF-8 with a visible stand-in for each control character, and a space for
/// a tab, so that columns stay where they were.
std::string printable(std::string_view text);

/// Whether it is valid UTF-8 with no control character but the tab.
bool is_printable(std::string_view text);

/// For the content or a quoted attribute of an SVG or HTML element.
std::string xml_escaped(std::string_view text);

/// Whether a terminal would obey the character, or reorder text by it, and not show it.
constexpr bool is_control(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069) || c == 0xFFFE || c == 0xFFFF;
}

}  // namespace gamesolve::detail
