#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "gamesolve/bowling/game.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/fixed_list.hpp"

// The first pass over a game: its shape, without any sums.
namespace gamesolve::bowling::detail {
using namespace gamesolve::detail;

struct Mark {
  Ball ball;  ///< a spare's pins are left for the second pass
  const char* at;
};

struct ParsedMarks {
  FixedList<Mark, most_balls> marks;
  /// What follows the last mark that fits the shape of a game.
  std::string_view rest;
};

/// Reads as much of a game as `text` begins with.
ParsedMarks parse_marks(std::string_view text, Scoring scoring);

/// The mark that `text` begins with, whether or not it would fit there.
std::optional<Ball> leading_mark(std::string_view text);

/// `text` without the blanks, commas, semicolons and bars that it begins with.
std::string_view skip_dividers(std::string_view text);

/// Takes a pin count, or `F` for a foul, from the front of `text`.
std::optional<std::pair<int, Note>> take_pin_count(std::string_view& text);

}  // namespace gamesolve::bowling::detail
