#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/setup.hpp"
#include "gamesolve/formats/text/encoding.hpp"
#include "gamesolve/formats/text/limits.hpp"

namespace gamesolve::detail {

/// Removes the first character of non-empty text. Bytes that are not UTF-8 give U+FFFD.
char32_t take_character(std::string_view& text);
void append_utf8(std::string& text, char32_t character);
int character_count(std::string_view text);

/// The place just after `text`, which begins at `start`. An unknown place stays unknown.
Place place_after(std::string_view text, Place start = {1, 1});

/// Removes the first line and its end from `text`.
std::string_view take_line(std::string_view& text);

/// Gives places in a text in linear time, if they are asked for in order.
class Locator {
 public:
  explicit Locator(std::string_view text, Place start = {1, 1});

  Place place(const char* at);
  /// `part` is a view into the text.
  Token token(std::string_view part) { return {std::string(part), place(part.data())}; }

 private:
  const char* begin_;
  Place start_;
  const char* last_;
  Place last_place_;
};

/// The candidate that is fewest typing mistakes away, whatever the letter case. With
/// `most_mistakes`, nothing if all are further than that.
std::optional<std::string> nearest(std::string_view word,
                                   const std::vector<std::string>& candidates,
                                   int most_mistakes = 1000);

std::string joined(const std::vector<std::string>& words, std::string_view between);

/// `1,234,567`
std::string with_commas(unsigned long long number);

}  // namespace gamesolve::detail
