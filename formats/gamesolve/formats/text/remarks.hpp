#pragma once

#include <string_view>

// The lines that people add to a file, and that say nothing to its reader.
namespace gamesolve::detail {

/// Whether a line is blank or starts with `#`.
bool is_remark(std::string_view line);

/// Whether a line has a word in it, and is not plainly JSON, a tag or a board. Ask this only of
/// lines above a header, and only once they have failed as anything else.
bool could_be_title(std::string_view line);

/// The text without the remarks and titles at its top.
std::string_view below_titles(std::string_view text);

}  // namespace gamesolve::detail
