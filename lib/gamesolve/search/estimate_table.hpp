#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <span>

#include "gamesolve/platform/pages.hpp"

namespace gamesolve::detail {

/// What a depth-limited search found.
struct EstimateEntry {
  int value = 0;
  int depth = 0;
  bool at_least = false;  ///< with `at_most` too, the value is exact
  bool at_most = false;
  int move = 0;  ///< one more than the best move's place among those searched, or 0
};

/// The depth-limited search's transposition table, shared by all threads. It keeps only part of a
/// hash, so it may take one position for another, which is why nothing in it may ever count as
/// proven.
///
///   63    40 39   16 15    8 7     2     1          0
///   | check | value |  move | depth | at_least | at_most |
class EstimateTable {
 public:
  static constexpr int deepest = 63;

  /// Throws std::bad_alloc if the system refuses the memory.
  explicit EstimateTable(std::size_t memory)
      : pages_(std::bit_floor(std::max<std::size_t>(memory, 64))),
        words_(reinterpret_cast<std::atomic<std::uint64_t>*>(pages_.data())),
        mask_(std::bit_floor(std::max<std::size_t>(memory, 64)) / 8 - 1) {
    if (words_ == nullptr) throw std::bad_alloc();
    pages_.prefer_huge_pages();
  }

  std::optional<EstimateEntry> find(std::uint64_t hash) const {
    for (const std::uint64_t way : {0, 1}) {
      const std::uint64_t word = slot(hash ^ way).load(std::memory_order_relaxed);
      if (!matches(word, hash)) continue;
      return EstimateEntry{static_cast<int>(word >> 16 & 0xFFFFFF) - value_offset, depth_of(word),
                           (word & 2) != 0, (word & 1) != 0, static_cast<int>(word >> 8 & 0xFF)};
    }
    return std::nullopt;
  }

  /// Takes the place of the same position, or else of the shallower of two entries.
  void store(std::uint64_t hash, const EstimateEntry& estimate) {
    const std::uint64_t first = slot(hash).load(std::memory_order_relaxed);
    const std::uint64_t second = slot(hash ^ 1).load(std::memory_order_relaxed);
    const bool way =
        !matches(first, hash) && (matches(second, hash) || depth_of(second) < depth_of(first));
    const int data = (estimate.move & 0xFF) << 8 | std::min(estimate.depth, deepest) << 2 |
                     int{estimate.at_least} << 1 | int{estimate.at_most};
    const auto value = static_cast<std::uint64_t>(estimate.value + value_offset) & 0xFFFFFF;
    slot(hash ^ std::uint64_t{way})
        .store(hash >> 40 << 40 | value << 16 | data, std::memory_order_relaxed);
  }

  /// For ABDADA: whether another thread is searching a position. A wrong answer only costs time.
  bool is_busy(std::uint64_t hash) const {
    return busy_[hash % busy_.size()].load(std::memory_order_relaxed);
  }
  void set_busy(std::uint64_t hash, bool busy) {
    busy_[hash % busy_.size()].store(busy, std::memory_order_relaxed);
  }

  void clear() {
    for (std::size_t i = 0; i <= mask_; ++i) words_[i].store(0, std::memory_order_relaxed);
  }

  /// For a checkpoint. A word serves at any place whose low bits are those of its own.
  std::span<std::atomic<std::uint64_t>> words() const { return {words_, mask_ + 1}; }

 private:
  static constexpr int value_offset = 1 << 23;

  static bool matches(std::uint64_t word, std::uint64_t hash) {
    return (word ^ hash) >> 40 == 0 && word != 0;
  }
  static int depth_of(std::uint64_t word) { return static_cast<int>(word >> 2 & 63); }
  std::atomic<std::uint64_t>& slot(std::uint64_t hash) const { return words_[hash & mask_]; }

  Pages pages_;
  std::atomic<std::uint64_t>* words_;
  std::size_t mask_;
  alignas(64) std::array<std::atomic<bool>, 4096> busy_{};
};

}  // namespace gamesolve::detail
