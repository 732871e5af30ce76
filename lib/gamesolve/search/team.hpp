#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>

#include "gamesolve/search/watch.hpp"

namespace gamesolve::detail {

/// What the threads of one search share besides the table: when to stop, and who is where.
class Team {
 public:
  /// Runs `work(index)` on so many threads, index 0 on the calling one, until one of them returns
  /// or `budget` nodes are spent. An exception on any of them is thrown here.
  void run(int threads, std::uint64_t budget, Watch& watch, const std::function<void(int)>& work);

  bool shared() const { return shared_; }

  /// Marks are a hint that another thread is searching a position. A lost one only costs time.
  bool is_marked(std::uint64_t hash) const {
    return mark(hash).load(std::memory_order_relaxed) == tag_of(hash);
  }
  /// True if the caller must clear it.
  bool set_mark(std::uint64_t hash) {
    if (mark(hash).load(std::memory_order_relaxed) != 0) return false;
    mark(hash).store(tag_of(hash), std::memory_order_relaxed);
    return true;
  }
  void clear_mark(std::uint64_t hash) { mark(hash).store(0, std::memory_order_relaxed); }

 private:
  friend class Pulse;
  using Marks = std::array<std::atomic<std::uint32_t>, std::size_t{1} << 15>;

  static std::uint32_t tag_of(std::uint64_t hash) {
    return static_cast<std::uint32_t>(hash >> 15) | 1U;
  }
  std::atomic<std::uint32_t>& mark(std::uint64_t hash) const {
    return (*marks_)[hash % marks_->size()];
  }

  std::unique_ptr<Marks> marks_;
  bool shared_ = false;
  std::uint64_t budget_ = 0;
  Watch* watch_ = nullptr;
  std::atomic<bool> over_ = false;
  // Written often, so kept off the cache line that every thread reads.
  alignas(64) std::atomic<std::uint64_t> spent_ = 0;
};

/// Paces one thread's checks, about ten thousand a second whatever a node costs.
class Pulse {
 public:
  Pulse(Team& team, bool leads);

  bool due(std::uint64_t nodes) const { return nodes >= next_; }
  /// Whether the thread must stop. On one thread a budget always ends at the same node.
  bool beat(std::uint64_t nodes);

 private:
  Team* team_;
  bool leads_;
  std::uint64_t counted_ = 0;
  std::uint64_t interval_ = 8;
  std::uint64_t next_;
  std::chrono::steady_clock::time_point last_{};
};

}  // namespace gamesolve::detail
