#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/formats/batch/row_writer.hpp"
#include "gamesolve/platform/thread_pool.hpp"

namespace gamesolve::cli {

/// One line on its way through a batch.
struct BatchItem {
  detail::BatchLine line;
  std::string row;
  detail::RowStatus status;
  std::optional<Error> error;  ///< why the line failed, or how it differs from its label
  std::vector<Error> warnings;
  bool cut_short = false;  ///< the run was stopped while this was being solved
};

/// Answers lines on many threads and hands them back in order. One thread reads into a ring of
/// items, workers each claim the next item, and the caller empties the ring from its oldest end.
/// Workers run ahead of a slow line until the ring is full, and then lend it their cores.
class Pipeline {
 public:
  using Worker = std::function<void(BatchItem&)>;

  struct Stages {
    /// Called on each worker's thread, with the number of workers.
    std::function<Worker(int workers)> make_worker;
    /// Called on the caller's thread, as is `pause`. From either, false stops the run.
    std::function<bool(const BatchItem&)> deliver;
    /// Called whenever all that is ready has been delivered, and many times a second.
    std::function<bool()> pause;
  };

  explicit Pipeline(int threads);

  /// Once only. An exception on any thread is thrown here.
  void run(detail::BatchReader& reader, const Stages& stages);

  /// True once the run is stopped, so that searches can end.
  const std::atomic<bool>& stopping() const { return stopping_; }
  /// The threads that each busy worker may use just now.
  int threads_each() const;

 private:
  static constexpr std::uint64_t ring_size = 1 << 14;
  /// Of input in the ring, so that long lines cannot make it large.
  static constexpr std::uint64_t most_bytes = 8 << 20;

  struct Slot {
    BatchItem item;
    std::atomic<bool> done = false;
  };

  void read(detail::BatchReader& reader);
  bool has_room() const;
  void work(const Worker& answer);
  bool wait_for_work();
  void coordinate(const Stages& stages);
  void start_workers(const Stages& stages);
  bool deliver_ready(const Stages& stages);
  void start(std::function<void()> body);
  void wake_all();
  void stop_and_join();

  const int threads_;
  std::vector<std::unique_ptr<Slot>> ring_;
  std::vector<detail::Task> running_;
  int workers_ = 0;
  bool refused_ = false;  ///< by `deliver`

  // Counts of items since the start. Each has its cache line, as different threads write them.
  alignas(64) std::atomic<std::uint64_t> read_ = 0;
  std::uint64_t bytes_read_ = 0;
  alignas(64) std::atomic<std::uint64_t> claimed_ = 0;
  alignas(64) std::atomic<std::uint64_t> delivered_ = 0;
  std::atomic<std::uint64_t> bytes_delivered_ = 0;
  alignas(64) std::atomic<bool> stopping_ = false;
  std::atomic<bool> input_ended_ = false;
  std::atomic<int> idle_ = 0;

  std::mutex lock_;
  std::condition_variable room_;
  std::condition_variable work_;
  std::condition_variable news_;
  bool has_news_ = false;
  std::exception_ptr failure_;
};

}  // namespace gamesolve::cli
