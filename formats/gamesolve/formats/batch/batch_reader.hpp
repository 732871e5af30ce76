#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/formats/batch/shard_mark.hpp"
#include "gamesolve/formats/batch/table.hpp"
#include "gamesolve/formats/records/record_reader.hpp"
#include "gamesolve/formats/text/line_reader.hpp"

namespace gamesolve::detail {

/// The text of one position of a batch, not yet parsed.
struct BatchLine {
  std::string text;
  int number = 0;
  std::uint64_t end_byte = 0;         ///< how much of the input has been read with it
  const CsvHeader* header = nullptr;  ///< if it is a row of a table; the reader owns it
  std::optional<Error> error;         ///< as in Line
  /// Only with the last position of a shard, once the input has been read to its end.
  std::optional<InputSummary> whole_input;
  /// In a file of records: the game, and its number there. `text` is then all of its lines.
  std::shared_ptr<const Result<SavedGame>> game;
  int record = 0;
};

/// Finds the lines of a batch that hold positions, and leaves parsing to whichever thread is free.
class BatchReader {
 public:
  /// Called again and again while there is nothing to read. False gives up.
  using Patience = std::function<bool()>;

  BatchReader(LineReader lines, const CatalogEntry& game, std::optional<Shard> shard = {},
              TableRequest request = {});

  /// Before the first line: lets the input be a file of the game's own records, such as PGN.
  void allow_records(const Catalog& catalog, Given given, std::string path);

  /// False at the end. `line` keeps its memory. A shard's position comes only once its next one, or
  /// the end of the input, has been read.
  bool next(BatchLine& line, const Patience& keep_waiting = {});
  /// Reads as far as the header. Null if the input is no table.
  const CsvHeader* header();
  /// Why the input ended at its header: it is a table, but its positions cannot be told.
  const std::optional<Error>& refusal() const { return refusal_; }
  const LineReader& lines() const { return lines_; }

 private:
  void begin(const Patience& keep_waiting);
  bool next_position(BatchLine& line, const Patience& keep_waiting);
  bool holds_records(const Patience& keep_waiting);
  bool read_record(BatchLine& line);
  bool read(BatchLine& line, const Patience& keep_waiting);
  void skip_titles(const Patience& keep_waiting);
  bool take_header(const BatchLine& line);
  bool is_skipped(std::string_view text) const;
  void complete_row(BatchLine& line, const Patience& keep_waiting);

  LineReader lines_;
  const CatalogEntry& game_;
  std::optional<Shard> shard_;
  TableRequest request_;
  const Catalog* catalog_ = nullptr;  ///< if records are allowed
  Given given_;
  std::string path_;
  std::optional<RecordReader> records_;
  std::optional<Error> refusal_;
  std::optional<BatchLine> ahead_;  ///< the shard's next position
  std::unique_ptr<CsvHeader> header_;
  std::deque<BatchLine> put_back_;
  InputSummary input_;  ///< so far; only a shard has the checksum
  bool gave_up_ = false;
  bool begun_ = false;
};

}  // namespace gamesolve::detail
