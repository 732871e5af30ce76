#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/formats/batch/entry.hpp"
#include "gamesolve/formats/batch/label_check.hpp"

namespace gamesolve::detail {

enum class RowForm { table, json, csv };

/// What a row means for the summary and the exit code.
struct RowStatus {
  bool failed = false;
  bool stopped = false;
  Agreement agreement = Agreement::unchecked;
};

/// Writes the results of a batch. Each is appended as one whole line. Safe on several threads.
class RowWriter {
 public:
  /// The rows of one shard of several say which it is, so that `merge` can miss none.
  RowWriter(RowForm form, const CatalogEntry& game, const Query& query, bool checks,
            Shard shard = {});

  RowForm form() const { return form_; }
  /// With its line end. Empty unless the form has one.
  std::string header() const;

  void write(std::string& text, const BatchEntry& entry, const Position& position,
             const Solution& solution, Agreement agreement) const;
  void write(std::string& text, const BatchEntry& entry, const Report& report) const;
  void write(std::string& text, const BatchEntry& entry, const Error& error) const;

  /// The status of a row that was written earlier. Nothing if it is not the row of this entry.
  std::optional<RowStatus> recognise(std::string_view row, const BatchEntry& entry) const;

 private:
  void begin(std::string& text, const BatchEntry& entry) const;
  void end(std::string& text, RowStatus status, std::string_view error = {}) const;

  RowForm form_;
  Query query_;
  std::vector<std::string> columns_;
  bool checks_;
  std::string shard_mark_;
};

/// The `line_number` of a row in any form.
std::optional<int> line_number_of(std::string_view row);

/// Removes the name of its shard from a whole row, and leaves what a run without shards would have
/// written. Gives the shard, if the row named one.
std::optional<Shard> take_shard_mark(std::string& row, RowForm form);

/// Tells a position and its rules from any other, so that a job's result cannot be misplaced.
std::string fingerprint(const Position& position);

}  // namespace gamesolve::detail
