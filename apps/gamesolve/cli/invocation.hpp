#pragma once

#include <string>
#include <string_view>

#include "gamesolve/cli/command.hpp"
#include "gamesolve/cli/exit_status.hpp"
#include "gamesolve/cli/messages.hpp"
#include "gamesolve/cli/named_files.hpp"
#include "gamesolve/cli/output.hpp"
#include "gamesolve/cli/progress.hpp"
#include "gamesolve/formats/catalog.hpp"

namespace gamesolve::cli {

/// One run of a command. It keeps its output, messages, progress line and exit status in step.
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
  void append_results_to(platform::File file) { output_.append_to(std::move(file)); }

  /// For an input that the command line does not name. An error if a result would replace it, and
  /// then the run stops and no file is replaced.
  Result<void> will_read(const std::string& path);
  /// Tells a person at a terminal that the command waits for them to type.
  void announce_standard_input();
  /// After Ctrl-C, or once results cannot be written, there is no point in going on.
  bool should_stop() const;

  /// Tells of bad input or a failure and goes on. Under `--json` the error also takes a result's
  /// place.
  void report(const Error& error, const Source& source = {});
  /// The same where no result is lost, or the caller prints one of its own for the error.
  void report_aside(const Error& error, const Source& source = {});
  void warn(const Error& warning, const Source& source = {});
  /// Unlike the rest, this may be called from any thread. It does not repeat itself.
  void warn_at_once(const std::string& message) { messages_.warning_at_once(message); }
  /// A line for a person, on standard error.
  void say(std::string_view line);
  /// The same without a line end.
  void ask(std::string_view prompt);
  /// Shows a line that the next one replaces, if standard error is a terminal.
  void show_progress(std::string_view line) { progress_.show(line); }
  void clear_progress() { progress_.clear(); }
  bool shows_progress() const { return progress_.is_visible(); }

  /// A limit stopped a search before its answer was exact.
  void note_inexact() { status_.note_inexact(); }
  /// Sets the exit code as report() does, without a message.
  void note_fault(Fault fault) { status_.note_fault(fault); }

  /// Checks the output flags and opens the output.
  Result<void> begin(const Command& command);
  /// Completes or discards the output, and gives the exit code.
  int finish(const Result<void>& outcome);

 private:
  void begin_object(detail::JsonWriter& json, std::string_view file) const;
  /// The messages, once no result is left for them to overtake at a terminal.
  Messages& messages_in_turn();
  void write_results();

  Form form_ = Form::text;
  bool colour_ = false;
  bool input_at_risk_ = false;
  NamedFiles files_;
  Output output_;
  ProgressLine progress_;
  Messages messages_{progress_};
  ExitStatus status_;
};

}  // namespace gamesolve::cli
