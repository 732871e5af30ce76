#include "gamesolve/formats/text/text.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "gamesolve/core/ascii.hpp"

namespace gamesolve::detail {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

char32_t from_windows_1252(unsigned char byte) {
  static constexpr std::u16string_view differences =
      u"\u20ac\ufffd\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152\ufffd\u017d"
      u"\ufffd\ufffd\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153\ufffd"
      u"\u017e\u0178";
  return byte >= 0x80 && byte < 0xA0 ? differences[byte - 0x80] : byte;
}

constexpr bool is_surrogate(char32_t c) {
  return c >= 0xD800 && c < 0xE000;
}

char32_t take_utf16(std::string_view& text, Encoding encoding) {
  const auto unit = [&]() -> char32_t {
    if (text.size() < 2) return replacement_character;
    const int high = encoding == Encoding::utf16_little ? 1 : 0;
    return static_cast<unsigned char>(text[high]) << 8 | static_cast<unsigned char>(text[1 - high]);
  };
  const char32_t first = unit();
  text.remove_prefix(std::min<std::size_t>(2, text.size()));
  if (!is_surrogate(first)) return first;
  const char32_t second = unit();
  if (first >= 0xDC00 || second < 0xDC00 || !is_surrogate(second)) return replacement_character;
  text.remove_prefix(2);
  return 0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00);
}

constexpr bool is_unusual_space(char32_t c) {
  return c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F || c == 0x3000;
}

constexpr bool is_invisible(char32_t c) {
  return c == 0xFEFF || c == 0x200B || c == 0x200E || c == 0x200F || c == 0x2060;
}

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

Encoding encoding_of(std::string_view first_bytes) {
  if (first_bytes.starts_with("\xFF\xFE")) return Encoding::utf16_little;
  if (first_bytes.starts_with("\xFE\xFF")) return Encoding::utf16_big;
  if (first_bytes.size() < 2 || (first_bytes[0] == 0) == (first_bytes[1] == 0)) {
    return Encoding::bytes;
  }
  return first_bytes[1] == 0 ? Encoding::utf16_little : Encoding::utf16_big;
}

std::string decode_text(std::string_view bytes) {
  return decode_text(bytes, encoding_of(bytes));
}

std::string decode_text(std::string_view bytes, Encoding encoding) {
  std::string text;
  text.reserve(bytes.size());
  char32_t previous = 0;
  const auto is_plain = [](char c) { return c != '\r' && (c & 0x80) == 0; };
  while (!bytes.empty()) {
    if (encoding == Encoding::bytes && previous != '\r' && is_plain(bytes[0])) {
      const std::size_t run = std::ranges::find_if_not(bytes, is_plain) - bytes.begin();
      text += bytes.substr(0, run);
      bytes.remove_prefix(run);
      continue;
    }
    const char32_t c =
        encoding == Encoding::bytes ? take_character(bytes) : take_utf16(bytes, encoding);
    if (c == '\r' || c == '\n') {
      if (c == '\r' || previous != '\r') text += '\n';
    } else if (!is_invisible(c)) {
      append_utf8(text, is_unusual_space(c) ? U' ' : c);
    }
    previous = c;
  }
  return text;
}

char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = lead < 0xC2 || lead > 0xF4 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  char32_t c = lead & (0x7F >> length);
  bool valid = length > 1 && length <= text.size();
  for (std::size_t i = 1; valid && i < length; ++i) {
    valid = (text[i] & 0xC0) == 0x80;
    c = c << 6 | (text[i] & 0x3F);
  }
  constexpr std::array<char32_t, 5> least = {0, 0, 0x80, 0x800, 0x10000};
  valid = valid && c >= least[length] && c <= 0x10FFFF && !is_surrogate(c);
  text.remove_prefix(valid ? length : 1);
  return valid ? c : from_windows_1252(lead);
}

void append_utf8(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  int following = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xFF80 >> following | character >> 6 * following);
  while (following-- > 0) text += static_cast<char>(0x80 | (character >> 6 * following & 0x3F));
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
