#include "gamesolve/formats/batch/resume.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/checksum.hpp"
#include "gamesolve/formats/game_file/fields.hpp"
#include "gamesolve/formats/text/files.hpp"
#include "gamesolve/formats/text/json_document.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::detail {
namespace {

constexpr int state_format = 1;

Error refusal(const std::string& path, const std::string& reason) {
  return {
      "cannot resume " + path + ": " + reason + "; remove it to start afresh", {}, Fault::usage};
}

/// Empty for standard input and pipes, which cannot be read twice.
Result<std::string> input_checksum(const std::string& path) {
  std::error_code problem;
  if (path == "-" || !std::filesystem::is_regular_file(path, problem)) return std::string();
  const Result<platform::File> file = platform::File::open(path);
  if (!file) return file.error();
  std::string block(1 << 16, '\0');
  std::uint64_t sum = 0;
  for (std::size_t filled = block.size(); filled == block.size();) {
    // Whole blocks, so that the sum does not depend on how the system divides the reads.
    for (filled = 0; filled < block.size();) {
      const Result<std::size_t> count = file->read(std::span(block).subspan(filled));
      if (!count) return count.error();
      if (*count == 0) break;
      filled += *count;
    }
    sum = checksum(std::as_bytes(std::span(block).first(filled)), sum);
  }
  return fmt::format("{:016x}", sum);
}

Result<void> save_state(const ResumeRequest& request, const std::string& input) {
  const std::string text = json_text(
      {{"format", state_format}, {"options", request.options}, {"input_checksum", input}});
  return replace_file(resume_state_path(request.path), text + '\n');
}

Result<void> check_state(const ResumeRequest& request, const std::string& input) {
  const std::string path = resume_state_path(request.path);
  const Result<std::string> bytes = read_bytes(path);
  if (!bytes)
    return refusal(request.path, "it was not begun with --resume, as " + path + " is missing");
  const Result<JsonValue> state = read_json(decode_text(*bytes));
  const auto text_of = [&](std::string_view name) {
    const JsonValue* member = state ? state->find(name) : nullptr;
    return member != nullptr ? member->text : "";
  };
  if (text_of("format").empty()) return refusal(request.path, path + " is damaged");
  if (const Result<void> known = check_format("run", *state, state_format); !known) {
    return refusal(request.path, known.error().message);
  }
  if (text_of("options") != request.options) {
    return refusal(request.path, "it was begun with other options (" + text_of("options") + ')');
  }
  const std::string earlier = text_of("input_checksum");
  if (!earlier.empty() && !input.empty() && earlier != input) {
    return refusal(request.path, "it was begun with other input");
  }
  return {};
}

Result<std::uint64_t> length_of_whole_lines(const std::string& path) {
  const Result<platform::MappedFile> file = platform::MappedFile::open(path);
  if (!file) return file.error();
  std::uint64_t length = file->bytes().size();
  // More results could not be added to it.
  if (!wide_encoding_of({reinterpret_cast<const char*>(file->bytes().data()), length}).empty()) {
    return refusal(path, "it has been saved as UTF-16");
  }
  while (length > 0 && file->bytes()[length - 1] != std::byte{'\n'}) --length;
  return length;
}

Result<void> skip_answered(const std::string& path, BatchReader& reader, const EntryParser& parser,
                           RowWriter& rows,
                           const std::function<void(const BatchLine&, RowStatus)>& count) {
  const Result<std::uint64_t> length = length_of_whole_lines(path);
  if (!length) return length.error();
  Result<LineReader> results = LineReader::open(path);
  if (!results) return results.error();
  if (!rows.header().empty() && *length > 0) {
    const std::optional<Line> header = results->next();
    if (header && !rows.adopt_header(header->text)) return refusal(path, "it has other columns");
  }
  BatchLine line;
  while (const std::optional<Line> row = results->next()) {
    if (row->error && row->error->fault == Fault::system) return *row->error;
    if (results->bytes_consumed() > *length) break;
    if (!row->error && trim(row->text).empty()) continue;
    const bool has_line = reader.next(line);
    if (platform::interrupted()) break;
    if (!has_line) return refusal(path, "it has more results than the input has positions");
    if (line.error && line.error->fault == Fault::system) return *line.error;
    const BatchEntry entry = parser.parse(line);
    // A row that is too long to read back can only be taken on trust.
    const auto status = row->error ? RowStatus{!entry.game} : rows.recognise(row->text, entry);
    if (!status) {
      return refusal(path, fmt::format("its line {} is not the answer to line {} of this input",
                                       row->number, line.number));
    }
    count(line, *status);
  }
  return {};
}

}  // namespace

std::string resume_state_path(const std::string& path) {
  return path + ".resume";
}

Result<platform::File> resume_results(
    const ResumeRequest& request, BatchReader& reader, const EntryParser& parser, RowWriter& rows,
    const std::function<void(const BatchLine&, RowStatus)>& count) {
  const Result<std::string> input = input_checksum(request.input_path);
  if (!input) return input.error();
  Result<platform::File> file = platform::File::append_to(request.path);
  // Ctrl-C may have cut the checksum short.
  if (!file || platform::interrupted()) return file;
  if (!file->size()) return Error{"--resume needs -o to name a regular file", {}, Fault::usage};
  if (!file->try_lock()) return Error{"another run is writing " + request.path, {}, Fault::system};

  Result<void> ready =
      file->size() == 0 ? save_state(request, *input) : check_state(request, *input);
  if (ready) ready = skip_answered(request.path, reader, parser, rows, count);
  if (ready) ready = drop_partial_result(request.path);
  if (!ready) return ready.error();
  return file;
}

Result<void> drop_partial_result(const std::string& path) {
  const Result<std::uint64_t> length = length_of_whole_lines(path);
  if (!length) return length.error();
  const Result<platform::File> file = platform::File::append_to(path);
  if (!file) return file.error();
  if (Result<void> cut = file->truncate(*length); !cut) return cut;
  return file->sync();
}

}  // namespace gamesolve::detail
