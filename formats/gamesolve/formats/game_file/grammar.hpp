#pragma once

#include <string_view>
#include <vector>

#include "gamesolve/core/game_info.hpp"

// The syntax that all games share. Every result is a view into the text that was parsed.
namespace gamesolve::detail {

/// One line of a game file.
struct FileLine {
  std::string_view content;  ///< all but the comment and the blanks at its end
  std::string_view key;      ///< empty unless the content is `key: value`
  std::string_view value;
  std::string_view comment;  ///< from its `#` on
  std::string_view tag;      ///< the name in `[Event "Club"]`, whose `value` still has its escapes
};

FileLine parse_file_line(std::string_view line);

/// Words of a title that would be a key and its value, if a game had such a key.
struct Setting {
  std::string_view name;
  std::string_view value;
  bool has_colon = false;
};

std::vector<Setting> parse_settings(std::string_view title);

bool starts_with_move_number(std::string_view text);
/// Whether a text is squares such as `h8`, and nothing else.
bool is_squares(std::string_view text);

/// These stop one word past max_items.
std::vector<std::string_view> parse_words(std::string_view text);
/// The words between blanks, commas and semicolons. A list that begins with a move number, such as
/// `12.`, loses those that stand before a move.
std::vector<std::string_view> parse_move_list(std::string_view text);
/// The same for moves that are squares, which may be run together.
std::vector<std::string_view> parse_squares(std::string_view text);
/// The runs of cells between blanks, commas, semicolons, quotes and the bars of a frame.
std::vector<std::string_view> parse_row(std::string_view row);
/// The same where any of those but a blank may be a game's own.
std::vector<std::string_view> parse_row(std::string_view row, const CellInfo& info);
/// Whether a character is one of a game's symbols, or in one of its words.
bool is_own(std::string_view character, const CellInfo& info);

/// What stands before, between and after the bars of a row, blanks included.
std::vector<std::string_view> parse_compartments(std::string_view row);

/// Whether a line is only part of a frame, such as `+---+` or `+- X -+`. Dashes alone may be empty
/// cells.
bool is_frame_line(std::string_view line);

}  // namespace gamesolve::detail
