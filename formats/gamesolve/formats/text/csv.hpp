#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/setup.hpp"

namespace gamesolve::detail {

/// The commonest of comma, semicolon and tab outside quotes; a comma if there is none.
char csv_delimiter(std::string_view line);

/// Whether a quoted field is still open, so that the record goes on in the next line.
bool csv_continues(std::string_view record, char delimiter);

/// The fields of a record, without their quotes, the blanks round them or the guard that
/// CsvWriter::text and spreadsheets' `="…"` put on them.
Result<std::vector<Token>> read_csv_record(std::string_view record, char delimiter, int line = 1);

/// Appends rows to a string.
class CsvWriter {
 public:
  /// `raw` is for programs: no field gets an apostrophe.
  explicit CsvWriter(std::string& text, bool raw = false) : text_(text), raw_(raw) {}

  /// A user's text. What a spreadsheet would run as a formula gets an apostrophe before it, and
  /// with `always_guard` so does what it would turn into a number or a date.
  CsvWriter& text(std::string_view field, bool always_guard = false);
  /// A number or a word of our own.
  CsvWriter& plain(std::string_view field);
  CsvWriter& number(long long field) { return plain(std::to_string(field)); }
  void end_row();

 private:
  std::string& text_;
  bool raw_;
  bool row_begun_ = false;
};

}  // namespace gamesolve::detail
