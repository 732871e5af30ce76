#include "gamesolve/formats/text/escape.hpp"

#include <algorithm>
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {

std::string printable(std::string_view text) {
  constexpr char32_t control_pictures = 0x2400;
  std::string shown;
  while (!text.empty()) {
    char32_t c = take_character(text);
    if (is_control(c)) c = c == '\t' ? U' ' : c < 0x20 ? control_pictures + c : U'\ufffd';
    append_utf8(shown, c);
  }
  return shown;
}

bool is_printable(std::string_view text) {
  const auto is_plain = [](char c) { return (c >= ' ' && c <= '~') || c == '\t'; };
  while (true) {
    text.remove_prefix(std::ranges::find_if_not(text, is_plain) - text.begin());
    if (text.empty()) return true;
    const bool is_replacement = text.starts_with("\ufffd");
    const char32_t c = take_character(text);
    if (is_control(c) || (c == U'\ufffd' && !is_replacement)) return false;
  }
}

std::string xml_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    switch (c) {
      case '&':
        escaped += "&amp;";
        break;
      case '<':
        escaped += "&lt;";
        break;
      case '>':
        escaped += "&gt;";
        break;
      case '"':
        escaped += "&quot;";
        break;
      case '\'':
        escaped += "&#39;";
        break;
      default:
        escaped += c;
    }
  }
  return escaped;
}

}  // namespace gamesolve::detail
