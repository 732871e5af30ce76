#pragma once

#include <string>
#include <string_view>

namespace gamesolve::cli {

/// The text as one word of a POSIX shell, in quotes only if it needs them.
inline std::string shell_word(std::string_view text) {
  constexpr std::string_view special = " \t\n!\"#$&'()*;<>?[\\]`{|}~";
  if (!text.empty() && text.find_first_of(special) == std::string::npos) return std::string(text);
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + '\'';
}

}  // namespace gamesolve::cli
