#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

// Unlike <cctype>, these ignore the locale and are safe on bytes over 127.
namespace gamesolve::detail {

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr char to_upper(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}
constexpr bool is_letter(char c) {
  return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

inline std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

constexpr bool same_letters(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return to_lower(x) == to_lower(y); });
}

constexpr std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// The number that is the whole of `text`.
template <class Integer = int>
std::optional<Integer> parse_integer(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && is_digit(text[1])) text.remove_prefix(1);
  Integer value{};
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (problem != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

/// A user's text in quotes for a message, cut short between characters if it is long.
inline std::string in_quotes(std::string_view text) {
  std::size_t length = 40;
  if (text.size() <= length) return "'" + std::string(text) + "'";
  while (length > 0 && (text[length] & 0xC0) == 0x80) --length;
  return "'" + std::string(text.substr(0, length)) + "...'";
}

inline std::string plural_of(std::string_view noun) {
  return std::string(noun) + (noun.ends_with('x') || noun.ends_with("ss") ? "es" : "s");
}

/// `1 move`, `2 moves`.
inline std::string counted(long long count, std::string_view noun, std::string_view plural = {}) {
  const std::string number = std::to_string(count) + ' ';
  if (count == 1) return number + std::string(noun);
  return number + (plural.empty() ? plural_of(noun) : std::string(plural));
}

}  // namespace gamesolve::detail
