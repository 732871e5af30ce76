#include "gamesolve/search/team.hpp"

#include <algorithm>

#include "gamesolve/platform/thread_pool.hpp"

namespace gamesolve::detail {

void Team::run(int threads, std::uint64_t budget, Watch& watch,
               const std::function<void(int)>& work) {
  shared_ = threads > 1;
  budget_ = budget;
  watch_ = &watch;
  over_.store(false, std::memory_order_relaxed);
  spent_.store(0, std::memory_order_relaxed);
  if (!shared_) return work(0);

  if (!marks_) marks_ = std::make_unique<Marks>();
  run_in_parallel(threads, over_, [&](int index) {
    work(index);
    over_ = true;
  });
}

Pulse::Pulse(Team& team, bool leads)
    : team_(&team), leads_(leads), next_(std::min(interval_, team.budget_)) {}

bool Pulse::beat(std::uint64_t nodes) {
  using std::chrono::microseconds;
  const std::uint64_t spent = team_->spent_ += nodes - counted_;
  counted_ = nodes;
  if (spent >= team_->budget_ || (leads_ && team_->watch_->expired(spent))) team_->over_ = true;
  if (team_->over_) return true;

  const auto now = std::chrono::steady_clock::now();
  if (now - last_ < microseconds(50) || last_ == decltype(last_){}) {
    interval_ *= 2;
  } else if (now - last_ > microseconds(200)) {
    interval_ = std::max<std::uint64_t>(interval_ / 2, 1);
  }
  last_ = now;
  next_ = nodes + std::min(interval_, team_->budget_ - spent);
  return false;
}

}  // namespace gamesolve::detail
