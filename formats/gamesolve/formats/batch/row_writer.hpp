#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/formats/batch/entry.hpp"
#include "gamesolve/formats/batch/label_check.hpp"

namespace gamesolve::detail {

/// What a row means for the summary and the exit code.
struct RowStatus {
  bool failed = false;
  bool stopped = false;
  Agreement agreement = Agreement::unchecked;
};

/// What the rows hold besides the answer, and how.
struct RowStyle {
  bool raw = false;        ///< as in CsvWriter
  bool per_move = false;   ///< a row for each move, valued in the position's place
  bool estimates = false;  ///< in a CSV or a table; JSON always has them
};

/// Writes the results of a batch. Each is appended as whole lines. Safe on several threads.
class RowWriter {
 public:
  RowWriter(RowForm form, const CatalogEntry& game, const Query& query, bool checks,
            std::optional<ShardMark> mark = {}, RowStyle style = {});

  RowForm form() const { return form_; }
  /// Gives a CSV the columns that are kept from the input.
  void keep_columns(const CsvHeader& input);
  /// With its line end. Empty unless the form has one.
  std::string header() const;
  /// Keeps to the columns of a file that is resumed, which may have been begun with fewer. False if
  /// that is not a header of these rows.
  bool adopt_header(std::string_view line);

  void write(std::string& text, const BatchEntry& entry, const Position& position,
             const Solution& solution, Agreement agreement) const;
  void write(std::string& text, const BatchEntry& entry, const Report& report) const;
  void write(std::string& text, const BatchEntry& entry, const Error& error) const;

  /// The status of a row that was written earlier. Nothing if it is not the row of this entry.
  std::optional<RowStatus> recognise(std::string_view row, const BatchEntry& entry) const;

 private:
  void begin(std::string& text, const BatchEntry& entry) const;
  void end(std::string& text, const BatchEntry& entry, RowStatus status,
           std::string_view error = {}, const std::optional<Estimate>& estimate = {}) const;
  void write_answer(std::string& text, const BatchEntry& entry, const Position& position,
                    const Solution& solution, RowStatus status, std::string_view move) const;
  void write_kept(std::string& text, const BatchEntry& entry, std::string_view answer) const;
  std::string kept_name(std::string title, const std::vector<std::string>& taken,
                        std::string_view answer) const;
  void write_options(std::string& text, const BatchEntry& entry, std::string_view answer) const;
  std::optional<RowStatus> recognise_as_written(std::string_view row,
                                                const BatchEntry& entry) const;

  RowForm form_;
  RowStyle style_;
  Query query_;
  std::vector<std::string> columns_;
  const GameInfo& info_;
  std::vector<std::string> option_columns_;
  std::vector<std::string> kept_columns_;
  bool checks_;
  std::optional<ShardMark> mark_;
  std::string usual_mark_;  ///< as it ends every row but the last
};

/// The `line_number` of a row in any form.
std::optional<int> line_number_of(std::string_view row);

/// Tells a position and its rules from any other, so that a job's result cannot be misplaced.
std::string fingerprint(const Position& position);

}  // namespace gamesolve::detail
