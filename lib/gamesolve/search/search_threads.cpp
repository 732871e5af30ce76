#include "gamesolve/search/search_threads.hpp"

#include <algorithm>

#include "gamesolve/platform/thread_pool.hpp"

namespace gamesolve::detail {

void SearchThreads::run(int threads, std::uint64_t budget, Monitor& monitor,
                        const std::function<void(int)>& work) {
  shared_ = threads > 1;
  budget_ = budget;
  monitor_ = &monitor;
  over_.store(false, std::memory_order_relaxed);
  spent_.store(0, std::memory_order_relaxed);
  if (!shared_) return work(0);

  if (!abdada_) abdada_ = std::make_unique<AbdadaTable>();
  run_in_parallel(threads, over_, [&](int index) {
    work(index);
    over_ = true;
  });
}

TimeCheck::TimeCheck(SearchThreads& threads, bool leads)
    : threads_(&threads), leads_(leads), next_(std::min(interval_, threads.budget_)) {}

bool TimeCheck::must_stop(std::uint64_t nodes) {
  using std::chrono::microseconds;
  const std::uint64_t spent = threads_->spent_ += nodes - counted_;
  counted_ = nodes;
  if (spent >= threads_->budget_ || (leads_ && threads_->monitor_->expired(spent)))
    threads_->over_ = true;
  if (threads_->over_) return true;

  const auto now = std::chrono::steady_clock::now();
  if (now - last_ < microseconds(50) || last_ == decltype(last_){}) {
    interval_ *= 2;
  } else if (now - last_ > microseconds(200)) {
    interval_ = std::max<std::uint64_t>(interval_ / 2, 1);
  }
  last_ = now;
  next_ = nodes + std::min(interval_, threads_->budget_ - spent);
  return false;
}

}  // namespace gamesolve::detail
