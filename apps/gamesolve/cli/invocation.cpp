#include "gamesolve/cli/invocation.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::cli {
namespace {

constexpr std::size_t buffer_size = 1 << 16;
constexpr const char* erase_line = "\r\033[K";

struct FormInfo {
  Form form;
  const char* flag;
  const char* help;
};

constexpr std::array<FormInfo, 4> form_infos = {{
    {Form::json, "json", "Write one JSON object a line"},
    {Form::csv, "csv", "Write a table for a spreadsheet"},
    {Form::svg, "svg", "Write a picture"},
    {Form::html, "html", "Write one self-contained web page"},
}};

bool wants_colour(const platform::File& file) {
  return file.is_terminal() && !platform::environment("NO_COLOR") &&
         platform::environment("TERM") != "dumb";
}

/// If that fails, there is nobody left to tell.
void write_error_stream(std::string_view text) {
  static_cast<void>(platform::File::standard_error().write(text));
}

bool errors_in_colour() {
  static const bool colour = wants_colour(platform::File::standard_error());
  return colour;
}

}  // namespace

Flags output_flags(const std::vector<Form>& forms) {
  Flags flags;
  for (const FormInfo& info : form_infos) {
    if (std::ranges::find(forms, info.form) == forms.end()) continue;
    flags.push_back({.name = info.flag, .help = info.help, .group = "Output"});
  }
  flags.push_back({.name = "output",
                   .value = "FILE",
                   .help = "Write to FILE, whole or not at all",
                   .letter = 'o',
                   .group = "Output"});
  return flags;
}

Invocation::Invocation(const Command& root, const Catalog& games, Arguments typed)
    : program(root),
      catalog(games),
      arguments(std::move(typed)),
      errors_to_terminal_(platform::File::standard_error().is_terminal() &&
                          platform::environment("TERM") != "dumb") {}

Result<void> Invocation::begin(const Command& command) {
  for (const FormInfo& info : form_infos) {
    if (!arguments.has(info.flag)) continue;
    if (form_ != Form::text) return usage_error("give only one of --json, --csv, --svg and --html");
    form_ = info.form;
  }
  const std::string path = arguments.text("output", "-");
  if (path.empty()) return usage_error("-o needs the name of a file");
  colour_ = path == "-" && wants_colour(stream_);
  if (path == "-" || command.writes_own_file) return {};
  Result<platform::Replacement> replacement = platform::Replacement::begin(path);
  if (!replacement) return replacement.error();
  replacement_.emplace(*std::move(replacement));
  return {};
}

ReportForm Invocation::report_form() const {
  if (form_ == Form::json) return ReportForm::json;
  if (form_ == Form::svg) return ReportForm::svg;
  return colour_ ? ReportForm::coloured_text : ReportForm::text;
}

void Invocation::print(std::string_view text) {
  has_results_ = true;
  pending_ += text;
  if (pending_.size() >= buffer_size) write_pending();
}

void Invocation::print_line(std::string_view text) {
  print(text);
  if (!text.ends_with('\n')) print("\n");
}

void Invocation::begin_object(detail::JsonWriter& json, std::string_view file) const {
  json.begin_object();
  if (names_files && !file.empty()) json.field("file", file);
}

void Invocation::print_object(std::string_view object, std::string_view file) {
  std::string text;
  detail::JsonWriter json(text);
  begin_object(json, file);
  json.members_of(object).end_object();
  print_line(text);
}

void Invocation::flush() {
  // A file that is being replaced has no reader yet.
  if (!replacement_ || has_results_) write_pending();
}

void Invocation::write_pending() {
  if (pending_.empty()) return;
  clear_progress();
  const platform::File& file = replacement_ ? replacement_->file() : stream_;
  const Result<void> written = write_failed_ ? Result<void>() : file.write(pending_);
  pending_.clear();
  if (written) return;
  write_failed_ = true;
  report_aside(written.error());
}

void Invocation::append_results_to(platform::File file) {
  replacement_.reset();
  stream_ = std::move(file);
}

bool Invocation::should_stop() const {
  return write_failed_ || platform::interrupted();
}

void Invocation::print_error_stream(std::string_view text) {
  // At a terminal, a message must not overtake the results before it.
  if (errors_to_terminal_) flush();
  clear_progress();
  write_error_stream(text);
}

void Invocation::report_aside(const Error& error, const Source& source) {
  note_fault(error.fault);
  const Source place = error.fault == Fault::input ? source : Source{};
  print_error_stream(render_error(error, place, detail::Severity::error, errors_in_colour()));
}

void Invocation::report(const Error& error, const Source& source) {
  report_aside(error, source);
  if (form_ != Form::json) return;
  detail::JsonWriter json(pending_);
  begin_object(json, source.name);
  write_error(json.members_of(error_members), error);
  json.end_object();
  pending_ += '\n';
  if (pending_.size() >= buffer_size) write_pending();
}

void Invocation::warn(const Error& warning, const Source& source) {
  print_error_stream(render_error(warning, source, detail::Severity::warning, errors_in_colour()));
}

void Invocation::warn_at_once(const std::string& message) {
  const std::lock_guard guard(warnings_lock_);
  if (!warnings_.insert(message).second) return;
  const std::string text =
      render_error({message}, {}, detail::Severity::warning, errors_in_colour());
  write_error_stream(errors_to_terminal_ ? erase_line + text : text);
}

void Invocation::say(std::string_view line) {
  print_error_stream(detail::printable(line) + '\n');
}

void Invocation::ask(std::string_view prompt) {
  print_error_stream(prompt);
}

void Invocation::show_progress(std::string_view line) {
  if (!errors_to_terminal_) return;
  const std::string shown =
      detail::printable(line.substr(0, platform::terminal_size().columns - 1));
  write_error_stream('\r' + shown + "\033[K");
  progress_shown_ = true;
}

void Invocation::clear_progress() {
  if (std::exchange(progress_shown_, false)) write_error_stream(erase_line);
}

void Invocation::note_fault(Fault fault) {
  worst_fault_ = std::max(fault, worst_fault_.value_or(fault));
}

int Invocation::finish(const Result<void>& outcome) {
  if (!outcome && outcome.error().fault == Fault::usage) {
    report_aside(outcome.error());
  } else if (!outcome) {
    report(outcome.error());
  }
  const bool complete = outcome && !should_stop() && (has_results_ || !worst_fault_);
  if (replacement_ && !complete) {
    // The earlier file stays. Errors that were to take the results' place are still told.
    if (has_results_) pending_.clear();
    replacement_.reset();
  }
  write_pending();
  if (replacement_ && !write_failed_) {
    if (Result<void> saved = replacement_->commit(); !saved) report_aside(saved.error());
  }
  clear_progress();
  if (platform::interrupted()) return 130;
  if (!worst_fault_) return inexact_ ? 3 : 0;
  return worst_fault_ == Fault::system ? 4 : worst_fault_ == Fault::usage ? 2 : 1;
}

}  // namespace gamesolve::cli
