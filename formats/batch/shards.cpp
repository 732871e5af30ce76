#include "gamesolve/formats/batch/shards.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "gamesolve/formats/batch/row_writer.hpp"
#include "gamesolve/formats/text/files.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::detail {
namespace {

/// One shard's results, byte for byte: unlike input, they are neither decoded nor limited in
/// length.
class ShardFile {
 public:
  static constexpr int ended = std::numeric_limits<int>::max();

  ShardFile(platform::File file, std::string name)
      : file_(std::move(file)), name_(std::move(name)) {}

  const std::string& name() const { return name_; }
  const std::string& header() const { return header_; }
  const std::string& row() const { return row_; }
  /// The `line_number` of the row.
  int number() const { return number_; }

  Result<void> advance() {
    Result<bool> found = read_row();
    if (found && *found && number_ == 0 && row_.starts_with("line_number,")) {
      header_ = row_;
      found = read_row();
    }
    if (!found) return found.error();
    const std::optional<int> number = *found ? line_number_of(row_) : ended;
    if (!number) return Error{name_ + " holds a line that is not a result of `batch`"};
    number_ = *number;
    return {};
  }

 private:
  Result<bool> read_row() {
    constexpr std::size_t block = 1 << 14;
    std::size_t end = 0;
    while ((end = buffer_.find('\n', begin_)) == std::string::npos) {
      buffer_.erase(0, std::exchange(begin_, 0));
      const std::size_t kept = buffer_.size();
      if (kept > max_file_bytes)
        return Error{name_ + " has a line longer than the limit of 16 MiB"};
      buffer_.resize(kept + block);
      const Result<std::size_t> count = file_.read({buffer_.data() + kept, block});
      if (!count) return count.error();
      buffer_.resize(kept + *count);
      if (*count > 0) continue;
      if (kept == 0 || platform::interrupted()) return false;
      return Error{name_ + " ends in the middle of a result; finish it with --resume"};
    }
    row_.assign(buffer_, begin_, end + 1 - begin_);
    begin_ = end + 1;
    return true;
  }

  platform::File file_;
  std::string name_;
  std::string buffer_;
  std::size_t begin_ = 0;
  std::string header_;
  std::string row_;
  int number_ = 0;
};

Result<std::vector<ShardFile>> open_in_order(const std::vector<std::string>& paths) {
  std::vector<ShardFile> shards;
  for (const std::string& path : paths) {
    Result<platform::File> file = open_input(path);
    if (!file) return file.error();
    ShardFile& shard = shards.emplace_back(*std::move(file), input_name(path));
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

}  // namespace

Result<void> join_shards(const std::vector<std::string>& paths,
                         const std::function<bool(std::string_view)>& print) {
  Result<std::vector<ShardFile>> opened = open_in_order(paths);
  if (!opened) return opened.error();
  std::vector<ShardFile>& shards = *opened;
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
