#include "gamesolve/cli/invocation.hpp"

#include <utility>

#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::cli {

Invocation::Invocation(const Command& root, const Catalog& games, Arguments typed)
    : program(root), catalog(games), arguments(std::move(typed)) {}

Result<void> Invocation::begin(const Command& command) {
  const Result<Form> form = read_form(arguments);
  if (!form) return form.error();
  form_ = *form;
  const std::string path = arguments.text("output", "-");
  if (path.empty()) return usage_error("-o needs the name of a file");
  colour_ = path == "-" && wants_colour(platform::File::standard_output());
  files_ = NamedFiles(command, arguments);
  if (Result<void> safe = files_.check(); !safe) return safe;
  if (files_.names_standard_input()) announce_standard_input();
  return path == "-" || command.writes_own_file ? Result<void>() : output_.replace(path);
}

Result<void> Invocation::will_read(const std::string& path) {
  Result<void> safe = files_.check_read(path);
  input_at_risk_ = input_at_risk_ || !safe;
  return safe;
}

void Invocation::announce_standard_input() {
  if (!platform::File::standard_input().is_terminal()) return;
  say("Reading from the terminal. Type or paste the input, and end it with Ctrl-D.");
}

ReportForm Invocation::report_form() const {
  if (form_ == Form::json) return ReportForm::json;
  if (form_ == Form::svg) return ReportForm::svg;
  return colour_ ? ReportForm::coloured_text : ReportForm::text;
}

void Invocation::print(std::string_view text) {
  output_.add_result(text);
  if (output_.is_full()) write_results();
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
  if (output_.is_due()) write_results();
}

void Invocation::write_results() {
  progress_.clear();
  if (const Result<void> written = output_.write(); !written) report_aside(written.error());
}

bool Invocation::should_stop() const {
  return output_.has_failed() || input_at_risk_ || platform::interrupted();
}

Messages& Invocation::messages_in_turn() {
  if (progress_.is_visible()) flush();
  return messages_;
}

void Invocation::report_aside(const Error& error, const Source& source) {
  status_.note_fault(error.fault);
  messages_in_turn().error(error, source);
}

void Invocation::report(const Error& error, const Source& source) {
  report_aside(error, source);
  if (form_ != Form::json) return;
  std::string text;
  detail::JsonWriter json(text);
  begin_object(json, source.name);
  write_error(json.members_of(error_members), error);
  json.end_object();
  output_.add_error(text + '\n');
  if (output_.is_full()) write_results();
}

void Invocation::warn(const Error& warning, const Source& source) {
  messages_in_turn().warning(warning, source);
}

void Invocation::say(std::string_view line) {
  messages_in_turn().write(detail::printable(line) + '\n');
}

void Invocation::ask(std::string_view prompt) {
  messages_in_turn().write(prompt);
}

int Invocation::finish(const Result<void>& outcome) {
  if (!outcome && outcome.error().fault == Fault::usage) {
    report_aside(outcome.error());
  } else if (!outcome) {
    report(outcome.error());
  }
  const bool complete =
      outcome && !should_stop() && (output_.has_results() || !status_.has_fault());
  if (!complete) output_.abandon_file();
  write_results();
  if (const Result<void> saved = output_.commit(); !saved) report_aside(saved.error());
  return status_.code();
}

}  // namespace gamesolve::cli
