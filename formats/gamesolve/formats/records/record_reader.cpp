#include "gamesolve/formats/records/record_reader.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <utility>

#include "gamesolve/formats/text/files.hpp"

namespace gamesolve::detail {
namespace {

/// As much of a file as tells what it is.
constexpr std::size_t head_bytes = 1 << 17;

FileKind kind_of_head(LineReader& lines, const Catalog& catalog, const Given& given,
                      std::size_t bytes) {
  const std::string_view head = lines.peek_bytes(bytes).substr(0, head_bytes);
  if (FileKind binary = binary_kind_of(catalog, head, given); binary.format != nullptr)
    return binary;
  // Another binary file is no text, whatever it decodes to.
  if (is_solo_binary(catalog, head, given)) return {};
  return kind_of(catalog, decode_text(head, given.encoding), given);
}

}  // namespace

const RecordFormat* RecordReader::format_of(LineReader& lines, const Catalog& catalog,
                                            const Given& given, std::size_t bytes) {
  return kind_of_head(lines, catalog, given, bytes).format;
}

RecordReader::RecordReader(LineReader& lines, const Catalog& catalog, Given given,
                           const std::string& path)
    : lines_(lines),
      catalog_(catalog),
      given_(std::move(given)),
      kind_(kind_of_head(lines, catalog, given_, head_bytes)) {
  if (kind_.format == nullptr) return;
  header_ = lines_.take_bytes(kind_.format->header_bytes);
  for (const std::string& name : kind_.format->companions) {
    const Result<std::string> bytes =
        path == "-" ? Error{} : read_bytes(std::filesystem::path(path).replace_filename(name));
    companions_.push_back(bytes ? *bytes : "");
  }
}

bool RecordReader::next() {
  if (number_ > 0 && !has_more_) return false;
  if (number_ < std::numeric_limits<int>::max()) ++number_;
  has_more_ = false;
  if (kind_.is_binary()) {
    take_binary_record();
  } else if (kind_.first_length) {
    take_text_record();
  } else {
    take_whole_file();
  }
  if (lines_.failure()) error_ = lines_.failure();
  if (error_) has_more_ = false;
  return true;
}

void RecordReader::take_whole_file() {
  if (lines_.file().size() > max_file_bytes ||
      lines_.peek_bytes(max_file_bytes + 1).size() > max_file_bytes) {
    error_ = too_large("file", max_file_bytes);
    return;
  }
  bytes_ = lines_.take_bytes(max_file_bytes);
}

void RecordReader::take_binary_record() {
  bytes_ = header_ + lines_.take_bytes(kind_.format->record_bytes);
  has_more_ = !lines_.peek_bytes(1).empty();
}

void RecordReader::take_text_record() {
  std::string_view rest = std::string_view(buffer_).substr(begin_);
  std::size_t length = rest.empty() ? 0 : kind_.first_length(rest);
  while (length == rest.size() && !drained_ && length <= max_file_bytes) {
    buffer_.erase(0, std::exchange(begin_, 0));
    // Growing by a factor keeps the search for a long record's end linear.
    const std::size_t wanted = std::clamp(8 * length, head_bytes, max_file_bytes + head_bytes);
    while (buffer_.size() < wanted && !drained_) {
      const std::optional<Line> line = lines_.next();
      drained_ = !line || line->error;
      if (line) stream_error_ = line->error;
      if (!drained_) (buffer_ += line->text) += line->has_end ? "\n" : "";
    }
    rest = buffer_;
    length = kind_.first_length(rest);
  }
  first_line_ = next_place_.line;
  if (length > max_file_bytes) {
    error_ = too_large("record", max_file_bytes, {first_line_, 1});
    text_.clear();
    return;
  }
  // A record that begins inside a line keeps its columns, unless they are far too many to show.
  constexpr int widest_indent = 4096;
  text_.assign(next_place_.column <= widest_indent ? next_place_.column - 1 : 0, ' ');
  text_ += rest.substr(0, length);
  next_place_ = place_after(rest.substr(0, length), next_place_);
  begin_ += length;
  has_more_ = length < rest.size();
  if (!has_more_) error_ = stream_error_;
}

Result<SavedGame> RecordReader::open() {
  if (error_) return *error_;
  if (!kind_.is_binary() && !kind_.first_length) {
    Result<SavedGame> game = read_saved_game(catalog_, bytes_, given_);
    // Only now, so that a large file is not held twice as text.
    text_ = decode_text(std::exchange(bytes_, {}), given_.encoding);
    return game;
  }
  Result<SavedGame> game = read_record(catalog_, kind_.is_binary() ? bytes_ : text_, kind_, given_);
  const auto in_file = [&](Error error) {
    if (error.place.line > 0) error.place.line += first_line_ - 1;
    return error;
  };
  if (!game) return in_file(game.error());
  if (!companions_.empty()) kind_.format->complete_tags(companions_, game->annotations);
  if (game->record) {
    for (Error& warning : game->record->warnings) warning = in_file(warning);
  }
  return game;
}

}  // namespace gamesolve::detail
