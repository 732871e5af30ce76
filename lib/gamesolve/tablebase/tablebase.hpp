#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "gamesolve/tablebase/block_cache.hpp"
#include "gamesolve/tablebase/retrograde.hpp"
#include "gamesolve/tablebase/tablebase_file.hpp"

namespace gamesolve::detail {

/// The codes of one class: whole in memory, or fetched from a store a block at a time. The memory
/// and the cache must outlive it.
class Tablebase {
 public:
  Tablebase(const MaterialClass& material, const std::shared_ptr<const SolvedClass>& solved,
            TablebaseMemory& memory, BlockCache& cache);
  Tablebase(MaterialClass material, TablebaseFile file, TablebaseMemory& memory, BlockCache& cache);
  ~Tablebase();

  /// Nothing if the stored copy is damaged. Threads may share this, and no other member.
  std::optional<Code> at(std::size_t index) const {
    if (const Code* codes = whole()) return codes[index];
    if (const auto code = cache_.find(tags_[index / block_size], index % block_size)) return code;
    return fetch(index);
  }
  /// In plies, of its wins and losses.
  int longest() const { return std::max(totals_.longest_win, totals_.longest_loss); }
  bool damaged() const { return damaged_; }
  /// Whether saving it again would make the stored copy smaller.
  bool is_stored_plain() const { return file_ && file_->head().format == TablebaseHead::plain; }

  /// Null unless the table is all in memory.
  const Code* whole() const { return codes_; }
  /// Reads and checks every block. False on damage, or if `go_on` says no.
  bool check(const std::function<bool()>& go_on) const { return read_all(nullptr, go_on); }
  /// The same, and keeps them.
  Result<bool> load(const std::function<bool()>& go_on);
  /// Only while it is whole.
  Result<void> save(TableStore& store, int version, int threads);
  /// Frees the memory that a stored copy can stand in for.
  void unload();

 private:
  bool read_blocks(std::size_t first, std::size_t count, std::byte* into) const;
  bool read_all(std::byte* into, const std::function<bool()>& go_on) const;
  std::optional<Code> fetch(std::size_t index) const;
  void hold(std::shared_ptr<const Pages> whole);

  const Code* codes_ = nullptr;  ///< in `whole_`
  BlockCache& cache_;
  mutable std::vector<BlockCache::Tag> tags_;
  mutable std::atomic<bool> damaged_ = false;
  MaterialClass material_;
  TableTotals totals_;
  TablebaseMemory& memory_;
  std::shared_ptr<const Pages> whole_;  ///< other solvers may hold it too
  std::shared_ptr<const void> charge_;  ///< for `whole_`
  std::optional<TablebaseFile> file_;
};

}  // namespace gamesolve::detail
