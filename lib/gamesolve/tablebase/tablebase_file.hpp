#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gamesolve/search/tables.hpp"
#include "gamesolve/tablebase/rules.hpp"

// The stored form of a table, which docs/tables.md describes.
namespace gamesolve::detail {

/// A stored table is this, then a word for each block, then the blocks. So an answer needs only the
/// blocks that it reads to be checked.
struct TablebaseHead {
  /// Blocks are plain, and their words are their checksums.
  static constexpr std::uint32_t plain = 1;
  /// A block is a checksum and a zstd frame, and its word tells where it ends.
  static constexpr std::uint32_t compressed = 2;

  std::array<char, 8> magic = {'G', 'S', 'T', 'A', 'B', 'L', 'E', '\n'};
  std::uint32_t format = compressed;
  std::int32_t version = 0;  ///< of the game's hints
  std::uint64_t entries = 0;
  std::int64_t pieces = 0;
  TableTotals totals;
  std::uint64_t checksum = 0;  ///< of the table's name and all the above

  /// Nothing unless the store has a sound head under that name, and a table of the right length.
  static std::optional<TablebaseHead> read(const TableStore& store, const std::string& name);
  std::uint64_t blocks_offset() const { return sizeof(TablebaseHead) + 8 * blocks_in(entries); }
};
static_assert(sizeof(TablebaseHead) == 72 &&
              std::has_unique_object_representations_v<TablebaseHead>);

/// One table in a store, which must outlive it. Threads may share it.
class TablebaseFile {
 public:
  /// Nothing unless the store has this version of the table at its full length.
  static std::optional<TablebaseFile> open(const TableStore& store, const MaterialClass& material,
                                           int version);
  static Result<TablebaseFile> write(TableStore& store, const MaterialClass& material, int version,
                                     const TableTotals& totals, const std::byte* codes,
                                     int threads);

  const TablebaseHead& head() const { return head_; }
  /// Reads, checks and decodes the blocks. False if any is damaged.
  bool read(std::size_t first, std::size_t count, std::byte* into) const;

 private:
  TablebaseFile(const TableStore& store, std::string name, const TablebaseHead& head);

  std::size_t entries_in(std::size_t first, std::size_t count = 1) const;
  std::uint64_t start_of(std::size_t block) const;
  std::uint64_t checksum_of(std::span<const std::byte> bytes, std::size_t block) const;
  bool read_plain(std::size_t first, std::size_t count, std::byte* into) const;
  bool read_compressed(std::size_t first, std::size_t count, std::byte* into) const;
  /// Gives the blocks' bytes, and leaves the length of each as its word.
  std::vector<std::byte> compress(std::size_t first, std::size_t count, const std::byte* codes);

  const TableStore* store_;
  std::string name_;
  TablebaseHead head_;
  std::vector<std::uint64_t> words_;
};

}  // namespace gamesolve::detail
