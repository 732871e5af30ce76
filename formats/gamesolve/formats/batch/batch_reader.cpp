#include "gamesolve/formats/batch/batch_reader.hpp"

#include <algorithm>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/game_file/grammar.hpp"
#include "gamesolve/formats/text/csv.hpp"
#include "gamesolve/formats/text/remarks.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::detail {
namespace {

constexpr std::size_t none = std::string_view::npos;
/// Any of these that is no title is answered as a plain line.
constexpr std::uint64_t most_lines_above_header = 8;
constexpr std::size_t most_lines_in_row = 64;

}  // namespace

BatchReader::BatchReader(LineReader lines, const CatalogEntry& game, std::optional<Shard> shard,
                         TableRequest request)
    : lines_(std::move(lines)), game_(game), shard_(shard), request_(std::move(request)) {}

void BatchReader::allow_records(const Catalog& catalog, Given given, std::string path) {
  catalog_ = &catalog;
  given_ = std::move(given);
  path_ = std::move(path);
}

/// It looks only at what has arrived, since a writer of lines may wait for each answer.
bool BatchReader::holds_records(const Patience& keep_waiting) {
  if (catalog_ == nullptr || game_.solo || game_.notation.formats.empty()) return false;
  for (int spell = 0; keep_waiting && !lines_.file().ready(spell); spell = 50) {
    gave_up_ = !keep_waiting();
    if (gave_up_) return false;
  }
  const RecordFormat* format = RecordReader::format_of(lines_, *catalog_, given_, 1);
  if (format == nullptr || format->name.empty()) return false;
  if (!format->reads_all) return true;
  // Without tags, each line of moves is a position of its own.
  const std::string head = decode_text(lines_.peek_bytes(1), given_.encoding);
  for (std::string_view rest = head; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (!parse_file_line(line.substr(0, line.find("\"]") + 2)).tag.empty()) return true;
  }
  return false;
}

bool BatchReader::read_record(BatchLine& line) {
  if (!records_->next()) return false;
  line.game = std::make_shared<const Result<SavedGame>>(records_->open());
  line.record = records_->number();
  line.text = records_->take_text();
  line.number = line.text.empty() ? line.record : records_->first_line();
  line.end_byte = lines_.bytes_consumed();
  return !platform::interrupted();
}

void BatchReader::begin(const Patience& keep_waiting) {
  begun_ = true;
  if (holds_records(keep_waiting)) {
    records_.emplace(lines_, *catalog_, given_, path_);
  } else {
    skip_titles(keep_waiting);
  }
  if (shard_ && !next_position(ahead_.emplace(), keep_waiting)) ahead_.reset();
}

const CsvHeader* BatchReader::header() {
  if (!begun_) begin({});
  return header_.get();
}

bool BatchReader::next(BatchLine& line, const Patience& keep_waiting) {
  if (!begun_) begin(keep_waiting);
  if (!shard_) return next_position(line, keep_waiting);
  if (!ahead_) return false;
  std::swap(line, *ahead_);
  line.whole_input.reset();
  if (next_position(*ahead_, keep_waiting)) return true;
  ahead_.reset();
  if (!line.error || line.error->fault != Fault::system) line.whole_input = input_;
  // If the input was cut short, nobody knows whether this position is the last.
  return !gave_up_ && !platform::interrupted();
}

bool BatchReader::next_position(BatchLine& line, const Patience& keep_waiting) {
  while (!refusal_ && (records_ ? read_record(line) : read(line, keep_waiting))) {
    if (line.error && line.error->fault == Fault::system) return true;
    if (!records_ && !line.error && (is_skipped(line.text) || take_header(line))) continue;
    line.header = header_.get();
    if (header_) complete_row(line, keep_waiting);
    const std::uint64_t index = input_.positions++;
    if (!shard_) return true;
    input_.add(line.game && *line.game ? write_line(**line.game) : line.text, line.number);
    if (static_cast<int>(index % shard_->count) == shard_->index - 1) return true;
  }
  return false;
}

bool BatchReader::read(BatchLine& line, const Patience& keep_waiting) {
  if (!put_back_.empty()) {
    line = std::move(put_back_.front());
    put_back_.pop_front();
    return true;
  }
  for (int spell = 0; keep_waiting && lines_.would_wait() && !lines_.file().ready(spell);) {
    gave_up_ = gave_up_ || !keep_waiting();
    if (gave_up_) return false;
    spell = 50;
  }
  std::optional<Line> found = lines_.next();
  if (!found) return false;
  line.text = found->text;
  line.number = found->number;
  line.end_byte = lines_.bytes_consumed();
  line.error = std::move(found->error);
  return true;
}

/// Only a header shows that the lines above it are titles. Without one they are bad positions, and
/// their writer may be waiting to hear so.
void BatchReader::skip_titles(const Patience& keep_waiting) {
  constexpr int longest_wait_ms = 100;
  const bool needs_header = !request_.column.empty() || request_.keeps_columns;
  const auto is_position = [&](const BatchLine& line) {
    const Result<LabelledLine> parts = split_label(game_, line.text);
    return parts && read_position_line(game_, {std::string(parts->position)}, request_.options);
  };
  std::deque<BatchLine> seen;
  std::optional<std::string> other_header;
  for (BatchLine line; seen.size() <= most_lines_above_header;) {
    if (!seen.empty() && !needs_header && lines_.would_wait() &&
        !lines_.file().ready(longest_wait_ms)) {
      break;
    }
    if (!read(line, keep_waiting)) break;
    if (!line.error && is_skipped(line.text)) continue;
    if (!line.error && take_header(line)) return;
    if (header_) return put_back_.push_front(line);
    seen.push_back(line);
    if (line.error) break;
    const bool solvable = is_position(line);
    if (seen.size() > 1 && !other_header) {
      const std::string& above = seen[seen.size() - 2].text;
      if (begins_other_table(above, line.text, solvable)) other_header = above;
    }
    if (solvable || !could_be_title(line.text)) break;
  }
  if (!request_.column.empty() && !other_header && !seen.empty() && !seen.back().error &&
      !starts_json_object(seen.back().text)) {
    other_header = seen.front().text;
  }
  if (other_header) refusal_ = no_position_column(*other_header, request_);
  put_back_ = std::move(seen);
}

bool BatchReader::is_skipped(std::string_view text) const {
  // A spreadsheet writes an empty row as delimiters, and a row may begin with an id such as #1.
  if (text.find_first_not_of(",; \t") == none) return true;
  return (!header_ || text.find(header_->delimiter) == none) && is_skipped_line(game_, text);
}

/// False for a row that only implies a header, since it is still to be answered.
bool BatchReader::take_header(const BatchLine& line) {
  // What passed for a header may have been a title, such as `Moves`.
  const bool is_open = header_ ? !header_->is_certain && input_.positions == 0
                               : input_.positions <= most_lines_above_header;
  if (!is_open || trim(line.text).starts_with('{')) return false;
  std::optional<Result<CsvHeader>> header = read_header(line.text, game_, request_);
  if (!header) return false;
  if (!*header) {
    refusal_ = header->error();
    return true;
  }
  if ((*header)->is_implied && (header_ || input_.positions > 0)) return false;
  header_ = std::make_unique<CsvHeader>(**std::move(header));
  if (header_->is_implied) return false;
  input_.add(line.text, line.number);
  return true;
}

/// Adds the lines that a quoted field runs over. A quote that is never closed costs only its line.
void BatchReader::complete_row(BatchLine& line, const Patience& keep_waiting) {
  if (!csv_continues(line.text, header_->delimiter)) return;
  std::string row = line.text;
  std::vector<BatchLine> rest;
  for (BatchLine more; rest.size() < most_lines_in_row && row.size() < max_line_bytes;) {
    if (!read(more, keep_waiting)) break;
    rest.push_back(more);
    if (more.error) break;
    row += '\n' + more.text;
    if (csv_continues(row, header_->delimiter)) continue;
    line.text = std::move(row);
    line.end_byte = more.end_byte;
    return;
  }
  put_back_.insert(put_back_.begin(), rest.begin(), rest.end());
}

}  // namespace gamesolve::detail
