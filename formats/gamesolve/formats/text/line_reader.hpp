#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "gamesolve/formats/text/diagnostics.hpp"
#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/platform/files.hpp"

namespace gamesolve::detail {

struct Line {
  std::string_view text;  ///< as decode_text gives it; valid until the next line is read
  int number = 0;
  /// The line is too long, and only it is lost; or the file could not be read, and it is the last.
  std::optional<Error> error;
  bool has_end = true;  ///< only the last line can lack one
};

/// Reads text of any length in constant memory, and gives each line as soon as it is there.
class LineReader {
 public:
  /// `-` is standard input. `limit` is for each line, and a whole number of MiB.
  /// Without an `encoding`, it is recognised.
  static Result<LineReader> open(const std::string& path, std::size_t limit = max_line_bytes,
                                 const std::string& encoding = {});

  /// Nothing at the end, and after Ctrl-C.
  std::optional<Line> next();
  /// Whether next() may have to wait for a writer: the time to flush answers.
  bool would_wait();
  /// Whether more than line ends has arrived since the last line.
  bool has_more() const { return buffer_.find_first_not_of("\r\n", begin_) != std::string::npos; }

  /// Before any line is read: the bytes that come next, at least `count` unless the file ends.
  std::string_view peek_bytes(std::size_t count);
  /// The same, but no more than `count`, and they are gone.
  std::string take_bytes(std::size_t count);
  /// Why those two fell short, if the file could not be read.
  const std::optional<Error>& failure() const { return failure_; }

  const std::string& name() const { return name_; }
  Source source(const Line& line) const { return {name_, line.text, line.number}; }
  /// An estimate, in a file that is converted as a whole.
  std::uint64_t bytes_consumed() const;
  const platform::File& file() const { return file_; }

 private:
  LineReader(platform::File file, std::string name, std::size_t limit);

  bool find_line_end();
  Result<std::size_t> read(std::span<char> into);
  Result<void> fill();

  platform::File file_;
  std::string name_;
  std::size_t limit_;
  bool encoding_known_ = false;
  std::optional<Decoder> decoder_;  ///< without one, each line is decoded by itself
  std::uint64_t bytes_read_ = 0;
  std::string peeked_;
  std::size_t peeked_begin_ = 0;
  bool peeked_all_ = false;
  std::optional<Error> failure_;
  std::string buffer_;
  std::string decoded_;
  std::size_t begin_ = 0;    ///< of the next line in the buffer
  std::size_t scanned_ = 0;  ///< there is no line end from begin_ to here
  std::uint64_t dropped_ = 0;
  int number_ = 0;
  bool after_return_ = false;
  bool skipping_ = false;  ///< the rest of a line that was refused
  bool ended_ = false;
};

}  // namespace gamesolve::detail
