#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "gamesolve/platform/pages.hpp"
#include "gamesolve/tablebase/rules.hpp"

namespace gamesolve::detail {

class TablebaseMemory;

/// The decoded blocks of one solver's stored tables. When it is full the oldest makes way. Any
/// thread may do that while others read, since a reader looks at the block's tag again afterwards.
class BlockCache {
 public:
  /// A table has one for each block: 0, or a serial number above the number of the block's slot.
  using Tag = std::atomic<std::uint64_t>;
  using Block = std::array<std::uint64_t, block_size / 8>;

  /// `memory` must outlive it.
  explicit BlockCache(TablebaseMemory& memory);
  ~BlockCache();

  /// It takes up to `bytes`, where the memory has room. It has none before the first call.
  void allow(std::size_t bytes);

  std::optional<Code> find(const Tag& tag, std::size_t entry) const {
    const std::uint64_t seen = tag.load(std::memory_order_acquire);
    if (seen == 0) return std::nullopt;
    const std::uint64_t word =
        word_at(static_cast<std::uint32_t>(seen), entry / 8).load(std::memory_order_acquire);
    if (tag.load(std::memory_order_relaxed) != seen) return std::nullopt;
    return static_cast<Code>(word >> entry % 8 * 8);
  }
  void keep(Tag& tag, const Block& block);
  /// Before the tags cease to exist.
  void forget(std::span<Tag> tags);
  /// Gives all its memory back.
  void clear();

 private:
  std::atomic_ref<std::uint64_t> word_at(std::size_t slot, std::size_t word) const {
    return std::atomic_ref(reinterpret_cast<Block*>(slots_.data())[slot][word]);
  }
  std::optional<std::size_t> free_slot();

  TablebaseMemory& memory_;
  Pages slots_;  ///< mapped when the first block is kept
  std::mutex mutex_;
  std::size_t allowed_ = 0;
  std::vector<Tag*> owners_;  ///< of the slots in use; null if the table is gone
  std::size_t oldest_ = 0;
  std::uint64_t serial_ = 0;
};

}  // namespace gamesolve::detail
