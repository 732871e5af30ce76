#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>

#include "gamesolve/search/abdada.hpp"
#include "gamesolve/search/monitor.hpp"

namespace gamesolve::detail {

/// What the threads of one search share besides the transposition table.
class SearchThreads {
 public:
  /// Runs `work(index)` on so many threads, index 0 on the calling one, until one of them returns
  /// or `budget` nodes are spent. An exception on any of them is thrown here.
  void run(int threads, std::uint64_t budget, Monitor& monitor,
           const std::function<void(int)>& work);

  bool shared() const { return shared_; }

  /// Only while the search is shared.
  AbdadaTable& abdada() const { return *abdada_; }

 private:
  friend class TimeCheck;

  std::unique_ptr<AbdadaTable> abdada_;
  bool shared_ = false;
  std::uint64_t budget_ = 0;
  Monitor* monitor_ = nullptr;
  std::atomic<bool> over_ = false;
  // Written often, so kept off the cache line that every thread reads.
  alignas(64) std::atomic<std::uint64_t> spent_ = 0;
};

/// Paces one thread's checks of the limits, about ten thousand a second whatever a node costs.
class TimeCheck {
 public:
  TimeCheck(SearchThreads& threads, bool leads);

  bool due(std::uint64_t nodes) const { return nodes >= next_; }
  /// Whether the thread must stop. On one thread a budget always ends at the same node.
  bool must_stop(std::uint64_t nodes);

 private:
  SearchThreads* threads_;
  bool leads_;
  std::uint64_t counted_ = 0;
  std::uint64_t interval_ = 8;
  std::uint64_t next_;
  std::chrono::steady_clock::time_point last_{};
};

}  // namespace gamesolve::detail
