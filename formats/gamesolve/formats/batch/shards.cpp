#include "gamesolve/formats/batch/shards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <optional>

#include "gamesolve/formats/batch/row_writer.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/files.hpp"
#include "gamesolve/formats/text/remarks.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::detail {
namespace {

/// `batch` writes none but the tab, and rows are printed as they are.
bool has_control(std::string_view row) {
  while (!row.empty()) {
    if (const char32_t c = take_character(row); c != '\t' && is_control(c)) return true;
  }
  return false;
}

/// One shard's results.
class ShardFile {
 public:
  static constexpr int ended = std::numeric_limits<int>::max();

  explicit ShardFile(LineReader lines) : lines_(std::move(lines)) {}

  const std::string& name() const { return lines_.name(); }
  const std::string& header() const { return header_; }
  const std::string& row() const { return row_; }
  /// The `line_number` of the row.
  int number() const { return number_; }
  /// As the rows so far name it.
  const std::optional<Shard>& shard() const { return shard_; }

  Result<void> advance() {
    Result<bool> found = read_row();
    const auto at_top = [&] { return found && *found && number_ == 0 && !line_number_of(row_); };
    while (at_top() && !row_.starts_with("line_number,") && could_be_title(row_)) {
      found = read_row();
      if (found && !*found) return not_a_result();
    }
    if (at_top() && row_.starts_with("line_number,")) {
      constexpr std::string_view last_column = ",shard\n";
      header_ = row_;
      if (header_.ends_with(last_column))
        header_.replace(header_.rfind(','), last_column.size(), "\n");
      found = read_row();
    }
    if (!found) return found.error();
    const std::optional<int> number = *found ? line_number_of(row_) : ended;
    if (!number) return not_a_result();
    number_ = *number;
    const RowForm form = !header_.empty()        ? RowForm::csv
                         : row_.starts_with('{') ? RowForm::json
                                                 : RowForm::table;
    if (*found) shard_ = take_shard_mark(row_, form);
    return {};
  }

 private:
  Error not_a_result() const { return {name() + " holds a line that is not a result of `batch`"}; }

  Result<bool> read_row() {
    while (const std::optional<Line> line = lines_.next()) {
      if (line->error) return in_file(name(), *line->error);
      if (is_remark(line->text)) continue;
      // A tab at the end stands before an empty cell.
      const std::string_view text = line->text.substr(0, line->text.find_last_not_of(' ') + 1);
      row_ = text.substr(text.find_first_not_of(' '));
      if (has_control(row_)) return not_a_result();
      if (!line->has_end && !(row_.starts_with('{') && read_json(row_))) {
        if (platform::interrupted()) break;
        return Error{name() + " ends in the middle of a result; finish it with --resume"};
      }
      row_ += '\n';
      return true;
    }
    return false;
  }

  LineReader lines_;
  std::string header_;
  std::string row_;
  int number_ = 0;
  std::optional<Shard> shard_;
};

Result<std::vector<ShardFile>> open_in_order(const std::vector<std::string>& paths) {
  std::vector<ShardFile> shards;
  for (const std::string& path : paths) {
    // A result repeats its line of input, and escapes may make that several times as long.
    Result<LineReader> lines = LineReader::open(path, max_file_bytes);
    if (!lines) return lines.error();
    ShardFile& shard = shards.emplace_back(*std::move(lines));
    if (Result<void> read = shard.advance(); !read) return read.error();
  }
  std::ranges::stable_sort(shards, {}, &ShardFile::number);
  const ShardFile& first = shards.front();
  for (const ShardFile& shard : shards) {
    const bool is_empty = shard.number() == ShardFile::ended;
    if (shard.header() != first.header() ||
        (!is_empty && shard.row().starts_with('{') != first.row().starts_with('{'))) {
      return Error{shard.name() + " and " + first.name() + " are not in the same form"};
    }
  }
  return shards;
}

/// The files are in the order of their first rows, and so in that of their shards.
Result<void> check_all_present(const std::vector<ShardFile>& files) {
  const std::optional<Shard>& first = files.front().shard();
  if (!first) return {};
  const auto missing = [&](int index) {
    return Error{fmt::format("the results of shard {}/{} are missing", index, first->count)};
  };
  int expected = 1;
  for (const ShardFile& file : files) {
    // A short input leaves the last shards empty.
    if (file.number() == ShardFile::ended) break;
    if (!file.shard() || file.shard()->count != first->count) {
      return Error{file.name() + " and " + files.front().name() + " are not shards of one run"};
    }
    if (file.shard()->index < expected) {
      return Error{fmt::format("shard {}/{} is given twice, once as {}", file.shard()->index,
                               first->count, file.name())};
    }
    if (file.shard()->index > expected) return missing(expected);
    ++expected;
  }
  if (std::ssize(files) < first->count) return missing(expected);
  return {};
}

}  // namespace

Result<void> join_shards(const std::vector<std::string>& paths,
                         const std::function<bool(std::string_view)>& print) {
  Result<std::vector<ShardFile>> opened = open_in_order(paths);
  if (!opened) return opened.error();
  std::vector<ShardFile>& shards = *opened;
  if (Result<void> all = check_all_present(shards); !all) return all;
  if (!print(shards.front().header())) return {};

  // The shards of one run take turns, so anything else shows a fault.
  int last = 0;
  std::size_t turn = 0;
  for (; shards[turn].number() != ShardFile::ended; turn = (turn + 1) % shards.size()) {
    ShardFile& shard = shards[turn];
    if (shard.number() <= last) {
      return Error{shard.name() + " answers line " + std::to_string(shard.number()) +
                   " twice or out of turn, so these are not the shards of one run"};
    }
    last = shard.number();
    if (!print(shard.row())) return {};
    if (Result<void> read = shard.advance(); !read) return read;
  }
  const auto has_more = [](const ShardFile& shard) { return shard.number() != ShardFile::ended; };
  if (std::ranges::none_of(shards, has_more) || platform::interrupted()) return {};
  return Error{shards[turn].name() + " ends before the other shards do; finish it with --resume"};
}

}  // namespace gamesolve::detail
