#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/grid.hpp"

namespace gamesolve::terminal {

/// In the order of the terminal's own palette.
enum class Colour : std::int8_t {
  plain = -1,
  black,
  red,
  green,
  yellow,
  blue,
  magenta,
  cyan,
  white,
  grey
};

struct Style {
  Colour ink = Colour::plain;
  Colour paper = Colour::plain;
  bool bold = false;
  bool reverse = false;

  bool operator==(const Style&) const = default;
};

struct Styled {
  std::string text;
  Style style{};
};

/// A rectangle of characters that can be shown full screen or printed.
class Canvas {
 public:
  explicit Canvas(Size size) : spots_(size) {}

  Size size() const { return spots_.size(); }
  /// What falls outside is dropped, and control characters are made harmless.
  void put(Cell place, std::string_view text, Style style = {});
  /// A row in runs of one style, without its trailing blanks.
  std::vector<Styled> runs(Row row) const;
  /// All rows down to the last that is not blank.
  std::string text(bool colour) const;

 private:
  struct Spot {
    char32_t character = ' ';
    Style style;
    bool operator==(const Spot&) const = default;
  };

  Grid<Spot> spots_;
};

/// Breaks text at spaces into lines of at most `width` bytes, where its words allow.
std::vector<std::string> wrapped(std::string_view text, int width);

}  // namespace gamesolve::terminal
