#include "gamesolve/formats/text/csv.hpp"

#include <algorithm>
#include <array>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

constexpr std::size_t none = std::string_view::npos;

/// Whether a spreadsheet would read the field as something other than this text.
bool needs_guard(std::string_view field, bool numbers_too) {
  field = trim(field);
  while (field.starts_with('\'')) field.remove_prefix(1);
  if (field.empty()) return false;
  return std::string_view("=+-@").find(field[0]) != none || (numbers_too && is_digit(field[0]));
}

/// Removes a field from `rest`, up to its delimiter. False if its quotes are never closed.
bool take_field(std::string_view& rest, char delimiter, std::string& field) {
  if (rest.starts_with("=\"")) rest.remove_prefix(1);
  while (rest.starts_with('"')) {
    const std::size_t close = rest.find('"', 1);
    if (close == none) return false;
    field += rest.substr(1, close - 1);
    rest.remove_prefix(close + 1);
    if (rest.starts_with('"')) field += '"';
  }
  const std::string_view tail = rest.substr(0, rest.find(delimiter));
  field += tail;
  rest.remove_prefix(tail.size());
  return true;
}

}  // namespace

char csv_delimiter(std::string_view line) {
  constexpr std::string_view delimiters = ",;\t";
  std::array<int, 3> counts{};
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') quoted = !quoted;
    if (!quoted && delimiters.find(c) != none) ++counts[delimiters.find(c)];
  }
  return delimiters[std::max_element(counts.begin(), counts.end()) - counts.begin()];
}

bool csv_continues(std::string_view record, char delimiter) {
  return record.find('"') != none && !read_csv_record(record, delimiter);
}

Result<std::vector<Token>> read_csv_record(std::string_view record, char delimiter, int line) {
  std::vector<Token> fields;
  fields.reserve(std::min<std::size_t>(std::ranges::count(record, delimiter) + 1, 64));
  Locator locator(record, {line, 1});
  for (;; record.remove_prefix(1)) {
    while (record.starts_with(' ')) record.remove_prefix(1);
    Place place = locator.place(record.data());
    const bool quoted = record.starts_with('"');
    std::string content;
    if (!take_field(record, delimiter, content)) return Error{"this quote is never closed", place};
    std::string_view text = trim(content);
    if (text.size() > 2 && text.starts_with("=\"") && text.ends_with('"')) {
      text = text.substr(2, text.size() - 3);
    } else if (text.starts_with('\'') && needs_guard(text, true)) {
      text.remove_prefix(1);
    }
    place.column += static_cast<int>(text.empty() ? 0 : text.data() - content.data()) + int{quoted};
    fields.push_back({std::string(text), place});
    if (record.empty()) return fields;
  }
}

CsvWriter& CsvWriter::text(std::string_view field, bool always_guard) {
  const std::string shown = printable(field);
  return plain(!raw_ && needs_guard(shown, always_guard) ? '\'' + shown : shown);
}

CsvWriter& CsvWriter::plain(std::string_view field) {
  if (row_begun_) text_ += ',';
  row_begun_ = true;
  if (field.find_first_of(",;\"\n") == none) {
    text_ += field;
    return *this;
  }
  text_ += '"';
  for (const char c : field) text_.append(c == '"' ? 2 : 1, c);
  text_ += '"';
  return *this;
}

void CsvWriter::end_row() {
  text_ += '\n';
  row_begun_ = false;
}

}  // namespace gamesolve::detail
