#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// What ends each result of a shard, so that `merge` can tell whose the shard is and that it is
// whole.
namespace gamesolve::detail {

enum class RowForm { table, json, csv };

/// Every `count`th position, beginning with number `index`, counted from 1.
struct Shard {
  int index = 1;
  int count = 1;
};

/// `2/8`
std::optional<Shard> parse_shard(std::string_view text);

/// All the positions of a batch, whichever shard they fall to.
struct InputSummary {
  std::uint64_t positions = 0;
  std::uint64_t checksum = 0;

  void add(std::string_view line, int number);
  bool operator==(const InputSummary&) const = default;
};

/// `v1.OPTIONS`, and in a shard's last result `v1.OPTIONS.POSITIONS.CHECKSUM`.
struct Stamp {
  static constexpr int known_format = 1;

  int format = known_format;
  std::uint32_t options = 0;  ///< a checksum of those that shape the answers
  std::optional<InputSummary> whole_input;
};

struct ShardMark {
  Shard shard;
  std::optional<Stamp> stamp;  ///< release 1.0 wrote none
};

ShardMark shard_mark(Shard shard, std::string_view options);

/// Adds the mark to a row that lacks only its end.
void write_shard_mark(std::string& row, const ShardMark& mark, RowForm form);

/// Removes the mark from a whole row, and leaves what a run without shards would have written.
std::optional<ShardMark> take_shard_mark(std::string& row, RowForm form);

/// What the mark adds to the header of a CSV.
std::string_view shard_columns(const ShardMark& mark);

}  // namespace gamesolve::detail
