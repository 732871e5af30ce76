#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/formats/catalog.hpp"
#include "gamesolve/formats/text/line_reader.hpp"

namespace gamesolve::detail {

struct CsvHeader {
  char delimiter = ',';
  std::vector<std::string> names;  ///< as key_name gives them
};

/// The text of one position of a batch, not yet parsed.
struct BatchLine {
  std::string text;
  int number = 0;
  std::uint64_t end_byte = 0;         ///< how much of the input has been read with it
  const CsvHeader* header = nullptr;  ///< if it is a row of a table; the reader owns it
  std::optional<Error> error;         ///< as in Line
};

/// Every `count`th position, beginning with number `index`, counted from 1.
struct Shard {
  int index = 1;
  int count = 1;
};

/// `2/8`
std::optional<Shard> parse_shard(std::string_view text);

/// Finds the lines of a batch that hold positions, and leaves parsing to whichever thread is free.
class BatchReader {
 public:
  /// Called again and again while there is nothing to read. False gives up.
  using Patience = std::function<bool()>;

  BatchReader(LineReader lines, const CatalogEntry& game, Shard shard = {});

  /// False at the end. `line` keeps its memory.
  bool next(BatchLine& line, const Patience& keep_waiting = {});
  const LineReader& lines() const { return lines_; }

 private:
  bool read(BatchLine& line, const Patience& keep_waiting);
  void skip_titles(const Patience& keep_waiting);
  bool take_header(const BatchLine& line);
  bool is_skipped(std::string_view text) const;
  void complete_row(BatchLine& line, const Patience& keep_waiting);

  LineReader lines_;
  const CatalogEntry& game_;
  Shard shard_;
  std::unique_ptr<CsvHeader> header_;
  std::deque<BatchLine> put_back_;
  std::uint64_t positions_ = 0;
  bool begun_ = false;
};

}  // namespace gamesolve::detail
