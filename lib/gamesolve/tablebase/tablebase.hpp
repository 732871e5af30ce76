#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/search/table_store.hpp"
#include "gamesolve/tablebase/retrograde.hpp"

namespace gamesolve::detail {

/// A stored table is this, then a checksum for each block, then the codes. So an answer needs only
/// the blocks that it reads to be checked.
struct TablebaseHead {
  std::array<char, 8> magic = {'G', 'S', 'T', 'A', 'B', 'L', 'E', '\n'};
  std::uint32_t format = 1;
  std::int32_t version = 0;  ///< of the game's hints
  std::uint64_t entries = 0;
  std::int64_t pieces = 0;
  TableTotals totals;
  std::uint64_t checksum = 0;  ///< of the table's name and all the above

  /// Nothing unless the store has a sound head under that name.
  static std::optional<TablebaseHead> read(const TableStore& store, const std::string& name);
  std::uint64_t codes_offset() const { return sizeof(TablebaseHead) + 8 * blocks_in(entries); }
};
static_assert(sizeof(TablebaseHead) == 72 &&
              std::has_unique_object_representations_v<TablebaseHead>);

/// Counts the bytes that tables hold against a cap.
struct TablebaseMemory {
  std::size_t cap = 0;
  std::atomic<std::size_t> used = 0;

  bool has_room(std::size_t bytes) const { return used + bytes <= cap; }
};

/// The codes of one class: whole in memory, or fetched from a store a block at a time.
class Tablebase {
 public:
  Tablebase(const MaterialClass& material, int version,
            const std::shared_ptr<const SolvedClass>& solved, TablebaseMemory& memory);
  ~Tablebase();
  /// Null unless the store has this version of the table at its full length.
  static std::unique_ptr<Tablebase> open(const MaterialClass& material, int version,
                                         const TableStore& store, TablebaseMemory& memory);

  /// Nothing if the stored copy is damaged. Threads may share this, and no other member.
  std::optional<Code> at(std::size_t index) const {
    if (const Code* codes = whole()) return codes[index];
    const Code* block = blocks_[index / block_size].load(std::memory_order_acquire);
    return block != nullptr ? block[index % block_size] : fetch(index);
  }
  /// In plies, of its wins and losses.
  int longest() const { return std::max(head_.totals.longest_win, head_.totals.longest_loss); }
  bool damaged() const { return damaged_; }

  /// Null unless the table is all in memory.
  const Code* whole() const { return codes_; }
  /// Reads and checks every block. False on damage, or if `go_on` says no.
  bool check(const std::function<bool()>& go_on) const { return read_all(nullptr, go_on); }
  /// The same, and keeps them.
  Result<bool> load(const std::function<bool()>& go_on);
  Result<void> save(TableStore& store);
  /// Frees the memory that a stored copy can stand in for.
  void unload();

 private:
  Tablebase(const MaterialClass& material, int version, TablebaseMemory& memory);

  std::span<const std::byte> block_of(const std::byte* codes, std::size_t block) const;
  std::uint64_t checksum_of(std::span<const std::byte> codes, std::size_t block) const;
  bool read_blocks(std::size_t first, std::size_t count, std::byte* into) const;
  bool read_all(std::byte* into, const std::function<bool()>& go_on) const;
  std::optional<Code> fetch(std::size_t index) const;
  void drop_blocks();
  void hold(std::shared_ptr<const Pages> whole);

  std::string name_;
  TablebaseHead head_;
  TablebaseMemory& memory_;
  std::shared_ptr<const Pages> whole_;  ///< other solvers may hold it too
  const Code* codes_ = nullptr;         ///< in `whole_`
  const TableStore* store_ = nullptr;   ///< null if there is no stored copy
  std::vector<std::uint64_t> checksums_;
  mutable std::vector<std::atomic<const Code*>> blocks_;  ///< owned; null until fetched
  mutable std::atomic<bool> damaged_ = false;
};

}  // namespace gamesolve::detail
