#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace gamesolve::detail {

/// The positions that some thread is searching now, as in simplified ABDADA (Weill, 1996). Other
/// threads defer those and take a sibling first. A lost or false flag only costs time.
class AbdadaTable {
 public:
  bool is_busy(std::uint64_t hash) const { return slot(hash).load(relaxed) == tag_of(hash); }
  /// True if the caller must call leave().
  bool enter(std::uint64_t hash) {
    if (slot(hash).load(relaxed) != 0) return false;
    slot(hash).store(tag_of(hash), relaxed);
    return true;
  }
  void leave(std::uint64_t hash) { slot(hash).store(0, relaxed); }

 private:
  static constexpr auto relaxed = std::memory_order_relaxed;
  static constexpr int index_bits = 15;

  static std::uint32_t tag_of(std::uint64_t hash) {
    return static_cast<std::uint32_t>(hash >> index_bits) | 1U;
  }
  std::atomic<std::uint32_t>& slot(std::uint64_t hash) const {
    return slots_[hash % slots_.size()];
  }

  mutable std::array<std::atomic<std::uint32_t>, std::size_t{1} << index_bits> slots_{};
};

}  // namespace gamesolve::detail
