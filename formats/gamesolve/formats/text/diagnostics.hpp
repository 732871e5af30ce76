#pragma once

#include <string>
#include <string_view>

#include "gamesolve/core/result.hpp"
#include "gamesolve/formats/text/json_writer.hpp"

namespace gamesolve::detail {

/// The text that an error's place points into.
struct Source {
  std::string_view name;
  std::string_view text;  ///< decoded: a whole file, or some of its lines
  int first_line = 1;     ///< the number of the first line of `text`
};

enum class Severity { error, warning };

/// `name:6:5: error: message`, the line near the place, and a caret. Safe for a terminal.
std::string render_error(const Error& error, const Source& source = {},
                         Severity severity = Severity::error, bool colour = false);

/// Adds `"error":{"message":…,"line":6,"column":5}` to the open object.
void write_error(JsonWriter& json, const Error& error);

}  // namespace gamesolve::detail
