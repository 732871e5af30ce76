#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/text/line_reader.hpp"

namespace gamesolve::detail {

/// The games of a file of any length, one at a time and in constant memory.
class RecordReader {
 public:
  /// `lines` has given no line yet. Both references must outlast the reader. Files that a format
  /// keeps beside its own are looked for beside `path`.
  RecordReader(LineReader& lines, const Catalog& catalog, Given given,
               const std::string& path = {});

  /// The game's own format that a file is in, if any. It waits for no more than `bytes` of it.
  static const RecordFormat* format_of(LineReader& lines, const Catalog& catalog,
                                       const Given& given, std::size_t bytes);

  /// Finds the next record without reading it. False at the end. Every file has a first one.
  bool next();
  /// Reads it, once.
  Result<SavedGame> open();

  int number() const { return number_; }  ///< from 1
  bool is_collection() const { return number_ > 1 || has_more_; }
  /// The rest of the file cannot be read, and open() says why.
  bool has_failed() const { return error_.has_value(); }
  /// What the places of the record's errors point into.
  std::string take_text() { return std::exchange(text_, {}); }
  int first_line() const { return first_line_; }

 private:
  void take_whole_file();
  void take_text_record();
  void take_binary_record();

  LineReader& lines_;
  const Catalog& catalog_;
  Given given_;
  FileKind kind_;
  std::string header_;  ///< of a binary file
  std::vector<std::string> companions_;
  std::string buffer_;
  std::size_t begin_ = 0;  ///< of the next record in the buffer
  Place next_place_{1, 1};
  bool drained_ = false;
  std::optional<Error> stream_error_;  ///< what ended the buffer

  int number_ = 0;
  bool has_more_ = false;
  std::string bytes_;  ///< a binary record, or a whole file
  std::string text_;
  int first_line_ = 1;
  std::optional<Error> error_;
};

}  // namespace gamesolve::detail
