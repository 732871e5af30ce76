#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "gamesolve/formats/batch/row_writer.hpp"

namespace gamesolve::cli {

/// Counts the rows of a batch, for its progress line and its summary.
class Tally {
 public:
  /// The size of the input is unknown for a pipe.
  Tally(std::optional<std::uint64_t> input_bytes, bool checks);

  void count(const detail::BatchLine& line, detail::RowStatus status);
  /// What has been counted so far was the work of earlier runs.
  void start_clock();

  std::uint64_t rows() const { return rows_; }
  bool has_faults() const { return failed_ + differing_ > 0; }
  bool has_stopped_searches() const { return stopped_ > 0; }
  double seconds() const;

  /// `[#####---------------] 25% 250,000 positions, 81,000/s, 9 s left`
  std::string progress() const;
  std::string summary() const;

 private:
  std::string rate() const;

  std::optional<std::uint64_t> input_bytes_;
  bool checks_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::uint64_t rows_ = 0;
  std::uint64_t bytes_ = 0;
  std::uint64_t earlier_rows_ = 0;
  std::uint64_t earlier_bytes_ = 0;
  std::uint64_t failed_ = 0;
  std::uint64_t stopped_ = 0;
  std::uint64_t agreeing_ = 0;
  std::uint64_t differing_ = 0;
};

}  // namespace gamesolve::cli
