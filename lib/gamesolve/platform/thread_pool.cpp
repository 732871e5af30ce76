#include "gamesolve/platform/thread_pool.hpp"

#include <pthread.h>

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace gamesolve::detail {
namespace {

class ThreadPool {
 public:
  /// Never destroyed, since its idle threads outlast main().
  static ThreadPool& instance() {
    static ThreadPool* pool = [] {
      // The child of a fork has none of the threads.
      pthread_atfork(nullptr, nullptr, [] { pool = new ThreadPool; });
      return new ThreadPool;
    }();
    return *pool;
  }

  /// The work starts at once, so one task may wait for another.
  std::future<void> submit(std::function<void()> work) {
    const std::lock_guard lock(mutex_);
    if (idle_ == queue_.size()) {
      std::thread([this] { serve(); }).detach();
      ++idle_;
    }
    queue_.push_back({std::move(work), {}});
    arrived_.notify_one();
    return queue_.back().done.get_future();
  }

 private:
  struct Job {
    std::function<void()> work;
    std::promise<void> done;
  };

  [[noreturn]] void serve() {
    while (true) {
      Job job = take();
      std::exception_ptr failure;
      try {
        std::exchange(job.work, nullptr)();
      } catch (...) {
        failure = std::current_exception();
      }
      {
        // Idle before the owner hears, or its next task would start another thread.
        const std::lock_guard lock(mutex_);
        ++idle_;
      }
      failure ? job.done.set_exception(std::move(failure)) : job.done.set_value();
    }
  }

  Job take() {
    std::unique_lock lock(mutex_);
    arrived_.wait(lock, [&] { return !queue_.empty(); });
    Job job = std::move(queue_.front());
    queue_.pop_front();
    --idle_;
    return job;
  }

  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<Job> queue_;
  std::size_t idle_ = 0;
};

}  // namespace

Task::Task(std::function<void()> work) : done_(ThreadPool::instance().submit(std::move(work))) {}

Task::~Task() {
  if (done_.valid()) done_.wait();
}

bool Task::wait_for(std::chrono::milliseconds time) const {
  return !done_.valid() || done_.wait_for(time) == std::future_status::ready;
}

void Task::join() {
  if (done_.valid()) done_.get();
}

void run_in_parallel(int threads, std::atomic<bool>& stop, const std::function<void(int)>& work) {
  const auto guarded = [&](int index) {
    try {
      work(index);
    } catch (...) {
      stop = true;
      throw;
    }
  };
  std::vector<Task> helpers;
  helpers.reserve(threads > 1 ? threads - 1 : 0);
  try {
    for (int index = 1; index < threads && !stop; ++index) {
      helpers.emplace_back([&guarded, index] { guarded(index); });
    }
  } catch (const std::system_error&) {
    // Fewer threads give the same answer.
  }
  guarded(0);
  for (Task& helper : helpers) helper.join();
}

}  // namespace gamesolve::detail
