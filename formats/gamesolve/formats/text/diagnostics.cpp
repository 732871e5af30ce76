#include "gamesolve/formats/text/diagnostics.hpp"

#include <algorithm>

#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

std::string_view take_characters(std::string_view& text, int count) {
  const char* begin = text.data();
  for (; count > 0 && !text.empty(); --count) take_character(text);
  return {begin, text.data()};
}

std::string excerpt(std::string_view line, int column) {
  constexpr int width = 96;
  const int length = character_count(line);
  const int before = std::clamp(column - 1, 0, length);
  const int skipped = std::clamp(before - width / 2, 0, std::max(length - width, 0));
  take_characters(line, skipped);
  const std::string lead = skipped > 0 ? "    ..." : "    ";
  std::string text = lead + printable(take_characters(line, width));
  text += line.empty() ? "\n" : "...\n";
  if (column > 0) text += std::string(lead.size() + before - skipped, ' ') + "^\n";
  return text;
}

}  // namespace

std::string render_error(const Error& error, const Source& source, Severity severity, bool colour) {
  constexpr int longest_message = 1000;
  const auto [line, column] = error.place;
  std::string text = source.name.empty() ? "gamesolve" : printable(source.name.substr(0, 4096));
  if (line > 0 && !source.name.empty()) {
    text += ':' + std::to_string(line);
    if (column > 0) text += ':' + std::to_string(column);
  }
  const bool is_error = severity == Severity::error;
  const std::string word = is_error ? "error:" : "warning:";
  text += ": " + (colour ? (is_error ? "\033[1;31m" : "\033[1;35m") + word + "\033[0m" : word);
  std::string_view message = error.message;
  text += ' ' + printable(take_characters(message, longest_message));
  text += message.empty() ? "\n" : "...\n";

  std::string_view rest = line >= source.first_line ? source.text : "";
  for (int number = source.first_line; number < line && !rest.empty(); ++number) take_line(rest);
  const std::string_view quoted = take_line(rest);
  return quoted.empty() ? text : text + excerpt(quoted, column);
}

void write_error(JsonWriter& json, const Error& error) {
  const auto known = [](int number) { return number > 0 ? std::optional(number) : std::nullopt; };
  json.key("error").begin_object().field("message", error.message);
  json.field("line", known(error.place.line)).field("column", known(error.place.column));
  json.end_object();
}

}  // namespace gamesolve::detail
