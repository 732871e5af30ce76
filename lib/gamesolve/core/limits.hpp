#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>

namespace gamesolve {

using Seconds = std::chrono::duration<double>;

/// When a piece of work must end: after so much time or so many nodes, or when a flag is set. Its
/// clock starts when it is made, and a copy keeps that start. Threads may share the const members.
class Limits {
 public:
  explicit Limits(std::optional<Seconds> time = {}, std::optional<std::uint64_t> max_nodes = {},
                  const std::atomic<bool>* stop = nullptr)
      : time_(time), max_nodes_(max_nodes), stop_(stop) {}

  /// Whether the work must end, counting `running` nodes besides `nodes`.
  bool reached(std::uint64_t running = 0) const {
    return stopped() || (max_nodes_ && running >= *nodes_left()) || (time_ && elapsed() >= *time_);
  }
  bool stopped() const { return stop_ != nullptr && stop_->load(std::memory_order_relaxed); }

  Seconds elapsed() const { return Clock::now() - start_; }
  /// Nothing where there is no such limit.
  std::optional<Seconds> time_left() const;
  std::optional<std::uint64_t> nodes_left() const {
    if (!max_nodes_) return std::nullopt;
    return nodes < *max_nodes_ ? *max_nodes_ - nodes : 0;
  }
  const std::atomic<bool>* stop_flag() const { return stop_; }

  /// The limits of a part of the work, which starts now and gets this fraction of what is left.
  Limits share(double fraction) const;

  std::uint64_t nodes = 0;  ///< spent so far

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<Seconds> time_;
  std::optional<std::uint64_t> max_nodes_;
  const std::atomic<bool>* stop_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace gamesolve
