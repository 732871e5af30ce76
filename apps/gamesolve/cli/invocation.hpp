#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "gamesolve/cli/command.hpp"
#include "gamesolve/formats/catalog.hpp"
#include "gamesolve/formats/text/diagnostics.hpp"
#include "gamesolve/platform/files.hpp"

namespace gamesolve::cli {

using detail::Source;

enum class Form { text, json, csv, svg, html };

/// `-o FILE`, and a switch for each of these forms.
Flags output_flags(const std::vector<Form>& forms);

/// One run of a command: its arguments, where its results and errors go, and its exit code.
/// Use it from one thread at a time.
class Invocation {
 public:
  Invocation(const Command& root, const Catalog& games, Arguments typed);

  const Command& program;
  const Catalog& catalog;
  const Arguments arguments;
  /// Whether JSON results and errors begin with the `file` that they are for.
  bool names_files = false;
  /// A JSON object whose members are added to each error that takes a result's place.
  std::string error_members;

  Form form() const { return form_; }
  /// Whether results go to a terminal that wants colour.
  bool colour() const { return colour_; }
  ReportForm report_form() const;

  /// Adds to the results, on standard output or in the file of `-o`.
  void print(std::string_view text);
  /// The same, with a line end added if there is none.
  void print_line(std::string_view text);
  /// A line with a JSON object, which is the result for `file`.
  void print_object(std::string_view object, std::string_view file);
  void flush();
  /// Sends results straight to `file`, which then grows, in place of replacing the file of `-o`.
  void append_results_to(platform::File file);
  /// After Ctrl-C, or once results cannot be written, there is no point in going on.
  bool should_stop() const;

  /// Tells of bad input or a failure and goes on. Under `--json` the error also takes a result's
  /// place.
  void report(const Error& error, const Source& source = {});
  /// The same where no result is lost, or the caller prints one of its own for the error.
  void report_aside(const Error& error, const Source& source = {});
  void warn(const Error& warning, const Source& source = {});
  /// Unlike the rest, this may be called from any thread. It does not repeat itself.
  void warn_at_once(const std::string& message);
  /// A line for a person, on standard error.
  void say(std::string_view line);
  /// The same without a line end.
  void ask(std::string_view prompt);
  /// Shows a line that the next one replaces, if standard error is a terminal.
  void show_progress(std::string_view line);
  void clear_progress();
  bool shows_progress() const { return errors_to_terminal_; }

  /// A limit stopped a search before its answer was exact.
  void note_inexact() { inexact_ = true; }
  /// Sets the exit code as report() does, without a message.
  void note_fault(Fault fault);

  /// Checks the output flags and opens the output.
  Result<void> begin(const Command& command);
  /// Completes or discards the output, and gives the exit code.
  int finish(const Result<void>& outcome);

 private:
  void begin_object(detail::JsonWriter& json, std::string_view file) const;
  void print_error_stream(std::string_view text);
  void write_pending();

  Form form_ = Form::text;
  bool colour_ = false;
  bool errors_to_terminal_ = false;
  platform::File stream_ = platform::File::standard_output();
  std::optional<platform::Replacement> replacement_;
  std::string pending_;
  bool has_results_ = false;
  bool progress_shown_ = false;
  bool write_failed_ = false;
  bool inexact_ = false;
  std::optional<Fault> worst_fault_;
  std::mutex warnings_lock_;
  std::set<std::string> warnings_;
};

}  // namespace gamesolve::cli
