#include "gamesolve/formats/text/text.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <unicode/utf8.h>
#include <cstdint>
#include "gamesolve/core/ascii.hpp"

namespace gamesolve::detail {
namespace {

/// Insertions, deletions, changes and swaps of neighbours.
int typing_mistakes(std::string_view a, std::string_view b) {
  std::array<std::vector<int>, 3> rows;
  for (std::size_t i = 0; i <= a.size(); ++i) {
    std::rotate(rows.begin(), rows.begin() + 1, rows.end());
    auto& [older, old, now] = rows;
    now.assign(b.size() + 1, 0);
    for (std::size_t j = 0; j <= b.size(); ++j) {
      now[j] = static_cast<int>(i + j);
      if (i == 0 || j == 0) continue;
      now[j] = std::min({old[j] + 1, now[j - 1] + 1, old[j - 1] + int{a[i - 1] != b[j - 1]}});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        now[j] = std::min(now[j], older[j - 2] + 1);
      }
    }
  }
  return rows[2].back();
}

}  // namespace

char32_t take_character(std::string_view& text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto most = static_cast<int>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  int length = 0;
  UChar32 character = 0;
  U8_NEXT_OR_FFFD(bytes, length, most, character);
  text.remove_prefix(length);
  return static_cast<char32_t>(character);
}

void append_utf8(std::string& text, char32_t character) {
  std::array<char, U8_MAX_LENGTH> bytes{};
  std::size_t length = 0;
  U8_APPEND_UNSAFE(bytes, length, character);
  text.append(bytes.data(), length);
}

int character_count(std::string_view text) {
  return static_cast<int>(
      std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xC0) != 0x80; }));
}

Place place_after(std::string_view text, Place start) {
  if (start.column == 0) return start;
  for (const char c : text) {
    if (c == '\n') {
      start = {start.line + 1, 1};
    } else if ((c & 0xC0) != 0x80) {
      ++start.column;
    }
  }
  return start;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

Locator::Locator(std::string_view text, Place start)
    : begin_(text.data()), start_(start), last_(begin_), last_place_(start) {}

Place Locator::place(const char* at) {
  last_place_ =
      at < last_ ? place_after({begin_, at}, start_) : place_after({last_, at}, last_place_);
  last_ = at;
  return last_place_;
}

std::optional<std::string> nearest(std::string_view word,
                                   const std::vector<std::string>& candidates, int most_mistakes) {
  const std::string typed = lowercase(word.substr(0, 64));
  std::optional<std::string> best;
  for (const std::string& candidate : candidates) {
    if (std::abs(std::ssize(typed) - std::ssize(candidate)) > most_mistakes) continue;
    const int mistakes = typing_mistakes(typed, lowercase(candidate));
    if (mistakes > most_mistakes) continue;
    best = candidate;
    most_mistakes = mistakes - 1;
  }
  return best;
}

std::string joined(const std::vector<std::string>& words, std::string_view between) {
  std::string text;
  for (const std::string& word : words) {
    if (&word != words.data()) text += between;
    text += word;
  }
  return text;
}

std::string with_commas(unsigned long long number) {
  std::string digits = std::to_string(number);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

}  // namespace gamesolve::detail
