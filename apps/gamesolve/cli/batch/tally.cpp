#include "gamesolve/cli/batch/tally.hpp"

#include <fmt/core.h>

#include "gamesolve/cli/progress.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

std::string duration_text(double seconds) {
  if (seconds < 10) return fmt::format("{:.2f} s", seconds);
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

std::string positions_text(std::uint64_t count) {
  return with_commas(count) + (count == 1 ? " position" : " positions");
}

}  // namespace

Tally::Tally(std::optional<std::uint64_t> input_bytes, bool checks)
    : input_bytes_(input_bytes), checks_(checks) {}

void Tally::count(const BatchLine& line, RowStatus status) {
  ++rows_;
  bytes_ = line.end_byte;
  failed_ += status.failed;
  stopped_ += status.stopped;
  agreeing_ += status.agreement == Agreement::agrees;
  differing_ += status.agreement == Agreement::differs;
}

void Tally::start_clock() {
  start_ = std::chrono::steady_clock::now();
  earlier_rows_ = rows_;
  earlier_bytes_ = bytes_;
}

double Tally::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

std::string Tally::rate() const {
  const double rate = static_cast<double>(rows_ - earlier_rows_) / std::max(seconds(), 1e-6);
  return (rate < 100 ? fmt::format("{:.3g}", rate) : with_commas(std::uint64_t(rate))) + "/s";
}

std::string Tally::progress() const {
  std::string line = positions_text(rows_) + ", " + rate();
  if (!input_bytes_ || *input_bytes_ == 0 || bytes_ > *input_bytes_) return line;
  const auto total = static_cast<double>(*input_bytes_);
  const auto done = static_cast<double>(bytes_);
  line = progress_bar(done / total) + ' ' + line;
  if (bytes_ == earlier_bytes_) return line;
  const double left = seconds() * (total - done) / static_cast<double>(bytes_ - earlier_bytes_);
  return line + ", " + duration_text(left) + " left";
}

std::string Tally::summary() const {
  std::string line = positions_text(rows_ - earlier_rows_) + " in " + duration_text(seconds()) +
                     " (" + rate() + ')';
  const auto add = [&](std::uint64_t count, std::string_view what) {
    if (count > 0) line += "; " + with_commas(count) + ' ' + std::string(what);
  };
  add(earlier_rows_, "answered earlier");
  add(failed_, "invalid");
  add(stopped_, "stopped by a limit");
  if (checks_) {
    line += "; labels: " + with_commas(agreeing_) + " right, " + with_commas(differing_) + " wrong";
    add(rows_ - failed_ - agreeing_ - differing_, "unchecked");
  }
  return line + '.';
}

}  // namespace gamesolve::cli
