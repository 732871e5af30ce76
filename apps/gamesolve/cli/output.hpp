#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/cli/command.hpp"
#include "gamesolve/platform/files.hpp"

namespace gamesolve::cli {

enum class Form { text, json, csv, svg, html };

/// `-o FILE`, and a switch for each of these forms.
Flags output_flags(const std::vector<Form>& forms);

Result<Form> read_form(const Arguments& arguments);

bool wants_colour(const platform::File& file);

/// Where results go, through a buffer: standard output, or a file that is replaced at the end.
class Output {
 public:
  /// The earlier file stays until commit().
  Result<void> replace(const std::string& path);
  /// Sends results straight to `file`, which then grows.
  void append_to(platform::File file);

  void add_result(std::string_view text);
  /// An error that stands in a result's place.
  void add_error(std::string_view text) { pending_ += text; }

  bool has_results() const { return has_results_; }
  bool is_full() const { return pending_.size() >= buffer_size; }
  /// Whether a reader could be waiting for what is in the buffer. Errors alone are held back from
  /// a file, which is not replaced unless a result follows.
  bool is_due() const { return !pending_.empty() && (!replacement_ || has_results_); }
  bool has_failed() const { return failed_; }

  /// Empties the buffer. Only the first failure is told, and nothing is written after it.
  Result<void> write();
  /// Leaves the earlier file as it was. Errors that came without a result go to standard output.
  void abandon_file();
  Result<void> commit();

 private:
  static constexpr std::size_t buffer_size = 1 << 16;

  platform::File stream_ = platform::File::standard_output();
  std::optional<platform::Replacement> replacement_;
  std::string pending_;
  bool has_results_ = false;
  bool failed_ = false;
};

}  // namespace gamesolve::cli
