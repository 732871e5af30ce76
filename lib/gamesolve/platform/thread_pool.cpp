#include "gamesolve/platform/thread_pool.hpp"

#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace gamesolve::detail {

void run_in_parallel(int threads, std::atomic<bool>& stop, const std::function<void(int)>& work) {
  std::exception_ptr failure;
  std::mutex failure_lock;
  const auto guarded = [&](int index) {
    try {
      work(index);
    } catch (...) {
      const std::lock_guard lock(failure_lock);
      failure = std::current_exception();
      stop = true;
    }
  };
  {
    std::vector<std::jthread> helpers;
    try {
      for (int index = 1; index < threads && !stop; ++index) helpers.emplace_back(guarded, index);
    } catch (const std::system_error&) {
      // Fewer threads give the same answer.
    }
    guarded(0);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace gamesolve::detail
