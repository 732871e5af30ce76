#include "gamesolve/cli/output.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "gamesolve/platform/process.hpp"

namespace gamesolve::cli {
namespace {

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
                   .group = "Output",
                   .written = true});
  return flags;
}

Result<Form> read_form(const Arguments& arguments) {
  Form form = Form::text;
  for (const FormInfo& info : form_infos) {
    if (!arguments.has(info.flag)) continue;
    if (form != Form::text) return usage_error("give only one of --json, --csv, --svg and --html");
    form = info.form;
  }
  return form;
}

bool wants_colour(const platform::File& file) {
  return file.is_terminal() && !platform::environment("NO_COLOR") &&
         platform::environment("TERM") != "dumb";
}

Result<void> Output::replace(const std::string& path) {
  Result<platform::Replacement> replacement = platform::Replacement::begin(path);
  if (!replacement) return replacement.error();
  replacement_.emplace(*std::move(replacement));
  return {};
}

void Output::append_to(platform::File file) {
  replacement_.reset();
  stream_ = std::move(file);
}

void Output::add_result(std::string_view text) {
  has_results_ = true;
  pending_ += text;
}

Result<void> Output::write() {
  const platform::File& file = replacement_ ? replacement_->file() : stream_;
  Result<void> written = failed_ ? Result<void>() : file.write(pending_);
  pending_.clear();
  failed_ = failed_ || !written;
  return written;
}

void Output::abandon_file() {
  if (replacement_ && has_results_) pending_.clear();
  replacement_.reset();
}

Result<void> Output::commit() {
  return replacement_ && !failed_ ? replacement_->commit() : Result<void>();
}

}  // namespace gamesolve::cli
