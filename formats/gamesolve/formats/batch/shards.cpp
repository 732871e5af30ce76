#include "gamesolve/formats/batch/shards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <optional>

#include <filesystem>
#include "gamesolve/formats/batch/row_writer.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/files.hpp"
#include "gamesolve/formats/text/remarks.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::detail {
namespace {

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
  /// That of the latest row.
  const std::optional<ShardMark>& mark() const { return mark_; }
  const Stamp* stamp() const { return mark_ && mark_->stamp ? &*mark_->stamp : nullptr; }
  std::uint64_t rows() const { return rows_; }

  Result<void> advance() {
    Result<bool> found = read_row();
    const auto at_top = [&] { return found && *found && number_ == 0 && !line_number_of(row_); };
    while (at_top() && !row_.starts_with("line_number,") && could_be_title(row_)) {
      found = read_row();
      if (found && !*found) return not_a_result();
    }
    if (at_top() && row_.starts_with("line_number,")) {
      header_ = row_;
      for (const std::string_view last : {",shard\n", ",stamp\n"}) {
        if (header_.ends_with(last)) header_.replace(header_.rfind(','), last.size(), "\n");
      }
      found = read_row();
    }
    if (!found) return found.error();
    const std::optional<int> number = *found ? line_number_of(row_) : ended;
    if (!number) return not_a_result();
    number_ = *number;
    const RowForm form = !header_.empty()        ? RowForm::csv
                         : row_.starts_with('{') ? RowForm::json
                                                 : RowForm::table;
    if (!*found) return {};
    mark_ = take_shard_mark(row_, form);
    ++rows_;
    if (stamp() == nullptr || stamp()->format == Stamp::known_format) return {};
    return Error{fmt::format(
        "{} is a shard in format {}, but this version of gamesolve reads only format {}", name(),
        stamp()->format, Stamp::known_format)};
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
      // `batch` writes no control character but the tab, and rows are printed as they are.
      if (!is_printable(row_)) return not_a_result();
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
  std::optional<ShardMark> mark_;
  std::uint64_t rows_ = 0;
};

/// The columns of one that release 1.0 wrote end before those of the options, and one that was made
/// without --time has no estimates.
bool same_columns(std::string_view one, std::string_view other) {
  if (one.size() > other.size()) std::swap(one, other);
  if (one == other) return true;
  if (one.empty() || !other.starts_with(one.substr(0, one.size() - 1))) return false;
  return one.ends_with(",error\n") || other.substr(one.size() - 1).starts_with(",estimate_");
}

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
    if (!same_columns(shard.header(), first.header()) ||
        (!is_empty && shard.row().starts_with('{') != first.row().starts_with('{'))) {
      return Error{shard.name() + " and " + first.name() + " are not in the same form"};
    }
  }
  return shards;
}

/// The files are in the order of their first rows, and so in that of their shards.
Result<void> check_all_present(const std::vector<ShardFile>& files) {
  if (files.front().number() == ShardFile::ended) {
    return Error{"these shards hold no result: none was begun, or their input has no position"};
  }
  const std::optional<ShardMark> first = files.front().mark();
  if (!first) return {};
  const auto missing = [&](int index) {
    return Error{fmt::format("the results of shard {}/{} are missing", index, first->shard.count)};
  };
  int expected = 1;
  for (const ShardFile& file : files) {
    // A short input leaves the last shards empty.
    if (file.number() == ShardFile::ended) break;
    if (!file.mark() || file.mark()->shard.count != first->shard.count) {
      return Error{file.name() + " and " + files.front().name() + " are not shards of one run"};
    }
    if (file.mark()->shard.index < expected) {
      return Error{fmt::format("shard {}/{} is given twice, once as {}", file.mark()->shard.index,
                               first->shard.count, file.name())};
    }
    if (file.mark()->shard.index > expected) return missing(expected);
    ++expected;
  }
  if (std::ssize(files) < first->shard.count) return missing(expected);
  return {};
}

Error unfinished(const ShardFile& file) {
  return {file.name() + " ends before its last result; finish it with --resume"};
}

Result<void> check_same_options(const std::vector<ShardFile>& files) {
  const ShardFile* model = nullptr;
  for (const ShardFile& file : files) {
    if (file.stamp() == nullptr) continue;
    if (model == nullptr) model = &file;
    if (file.stamp()->options == model->stamp()->options) continue;
    return Error{file.name() + " and " + model->name() + " were made with different options"};
  }
  return {};
}

/// Once every file has been read to its end. Shards without stamps can only be held to each other.
Result<void> check_whole(const std::vector<ShardFile>& files) {
  const ShardFile* model = nullptr;
  for (const ShardFile& file : files) {
    if (file.stamp() == nullptr) continue;
    if (!file.stamp()->whole_input) return unfinished(file);
    if (model == nullptr) model = &file;
    if (file.stamp()->whole_input == model->stamp()->whole_input) continue;
    return Error{file.name() + " and " + model->name() + " were made from different inputs"};
  }
  if (model == nullptr) return {};
  const std::uint64_t positions = model->stamp()->whole_input->positions;
  const std::uint64_t count = model->mark()->shard.count;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const std::uint64_t due = index < count ? positions / count + (index < positions % count) : 0;
    if (files[index].rows() == due) continue;
    return Error{
        fmt::format("{} has {} of its {} results", files[index].name(), files[index].rows(), due)};
  }
  return check_same_options(files);
}

Result<void> interleave(const std::vector<std::string>& paths,
                        const std::function<bool(std::string_view)>& print) {
  Result<std::vector<ShardFile>> opened = open_in_order(paths);
  if (!opened) return opened.error();
  std::vector<ShardFile>& shards = *opened;
  if (platform::interrupted()) return {};
  if (Result<void> all = check_all_present(shards); !all) return all;
  if (Result<void> same = check_same_options(shards); !same) return same;
  const auto columns = [](const ShardFile& shard) {
    return std::ranges::count(shard.header(), ',');
  };
  const ShardFile& widest = *std::ranges::max_element(shards, {}, columns);
  if (!print(widest.header())) return {};

  // The shards of one run take turns, so anything else shows a fault.
  std::optional<Error> disorder;
  std::size_t turn = 0;
  for (int last = 0; shards[turn].number() != ShardFile::ended; turn = (turn + 1) % shards.size()) {
    ShardFile& shard = shards[turn];
    if (shard.number() <= last) {
      disorder = Error{shard.name() + " answers line " + std::to_string(shard.number()) +
                       " twice or out of turn, so these are not the shards of one run"};
      break;
    }
    last = shard.number();
    std::string_view row = shard.row();
    std::string padded;
    if (shard.header().size() < widest.header().size()) {
      row = padded.assign(row).insert(row.size() - 1, columns(widest) - columns(shard), ',');
    }
    if (!print(row)) return {};
    if (Result<void> read = shard.advance(); !read) return read;
  }
  // The stamps at the ends tell best what is wrong.
  for (ShardFile& shard : shards) {
    while (shard.number() != ShardFile::ended) {
      if (!disorder) disorder = unfinished(shards[turn]);
      if (Result<void> read = shard.advance(); !read) return read;
    }
  }
  if (platform::interrupted()) return {};
  const Result<void> whole = check_whole(shards);
  return whole && disorder ? *disorder : whole;
}

}  // namespace

Result<void> join_shards(const std::vector<std::string>& paths,
                         const std::function<bool(std::string_view)>& print) {
  // Some faults show only at the end. Files that can be read twice are checked before any output.
  const auto is_file = [](const std::string& path) {
    std::error_code problem;
    return path != "-" && std::filesystem::is_regular_file(path, problem);
  };
  if (std::ranges::all_of(paths, is_file)) {
    if (Result<void> sound = interleave(paths, [](auto) { return true; }); !sound) return sound;
  }
  return interleave(paths, print);
}

}  // namespace gamesolve::detail
