#pragma once

#include <array>
#include <cstring>
#include <string_view>

// For writers of millions of rows. Each fills a buffer and returns the end of its text.
namespace gamesolve::bowling {

inline char* put(char* out, std::string_view text) {
  std::memcpy(out, text.data(), text.size());
  return out + text.size();
}

/// A number from 0 to 999, with no branch on its length. It may spoil three bytes past its end.
inline char* put_small_number(char* out, int number) {
  static constexpr auto numerals = [] {
    std::array<std::array<char, 4>, 1000> table{};
    for (int value = 0; value < 1000; ++value) {
      const int length = 1 + (value > 9) + (value > 99);
      table[value][3] = static_cast<char>(length);
      for (int at = length, rest = value; at > 0; rest /= 10) {
        table[value][--at] = static_cast<char>('0' + rest % 10);
      }
    }
    return table;
  }();
  std::memcpy(out, numerals[number].data(), 4);
  return out + numerals[number][3];
}

}  // namespace gamesolve::bowling
