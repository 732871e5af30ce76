#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>

// Every thread of the program comes from one pool, which grows on demand and keeps idle threads.
namespace gamesolve::detail {

/// Work that runs on a thread of the pool while its owner goes on. The destructor waits for it.
class Task {
 public:
  /// Throws std::system_error if the system gives no more threads.
  explicit Task(std::function<void()> work);
  Task(Task&&) noexcept = default;
  Task& operator=(Task&&) = delete;
  ~Task();

  /// Whether the work has ended, after waiting for that at most so long.
  bool wait_for(std::chrono::milliseconds time) const;
  /// Waits, and throws what the work threw. Only the first call does anything.
  void join();

 private:
  std::future<void> done_;
};

/// Runs `work(index)` on up to so many threads, index 0 on the calling one, and waits for all. None
/// is started once `stop` is set. An exception on any of them sets `stop` and is thrown here.
void run_in_parallel(int threads, std::atomic<bool>& stop, const std::function<void(int)>& work);

}  // namespace gamesolve::detail
