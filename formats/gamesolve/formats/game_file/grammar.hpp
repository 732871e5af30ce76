#pragma once

#include <string_view>
#include <vector>

// The syntax that all games share. Every result is a view into the text that was parsed.
namespace gamesolve::detail {

/// One line of a game file.
struct FileLine {
  std::string_view content;  ///< all but the comment and the blanks at its end
  std::string_view key;      ///< empty unless the content is `key: value`
  std::string_view value;
  std::string_view comment;  ///< from its `#` on
};

FileLine parse_file_line(std::string_view line);

/// These three stop one word past max_items.
std::vector<std::string_view> parse_words(std::string_view text);
/// The words between blanks, commas and semicolons. A list that begins with a move number, such as
/// `12.`, loses those that stand before a move.
std::vector<std::string_view> parse_move_list(std::string_view text);
/// The runs of cells between blanks, commas, semicolons, quotes and the bars of a frame.
std::vector<std::string_view> parse_row(std::string_view row);

/// Whether a line is only part of a frame, such as `+---+`. Dashes alone may be empty cells.
bool is_frame_line(std::string_view line);

}  // namespace gamesolve::detail
