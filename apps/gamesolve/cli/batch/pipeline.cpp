#include "gamesolve/cli/batch/pipeline.hpp"

#include <algorithm>
#include <chrono>
#include <system_error>
#include <utility>

namespace gamesolve::cli {
namespace {

/// Busy threads never signal each other, which would cost more than a quick line does. The caller
/// looks this often instead.
constexpr std::chrono::milliseconds tick(10);

void release_if_large(std::string& text) {
  if (text.capacity() > 1024) std::string().swap(text);
}

}  // namespace

Pipeline::Pipeline(int threads) : threads_(threads), ring_(ring_size) {}

int Pipeline::threads_each() const {
  const int busy = std::max(workers_ - idle_.load(std::memory_order_relaxed), 1);
  return (threads_ + busy - 1) / busy;
}

void Pipeline::run(detail::BatchReader& reader, const Stages& stages) {
  try {
    start([&] { read(reader); });
    coordinate(stages);
  } catch (...) {
    stop_and_join();
    throw;
  }
  stop_and_join();
  deliver_ready(stages);
  if (failure_) std::rethrow_exception(failure_);
}

void Pipeline::start(std::function<void()> body) {
  const auto guarded = [this, body = std::move(body)] {
    try {
      body();
    } catch (...) {
      const std::lock_guard guard(lock_);
      failure_ = std::current_exception();
      stopping_ = true;
    }
  };
  try {
    running_.emplace_back(guarded);
  } catch (const std::system_error& problem) {
    throw std::system_error(problem.code(), "cannot start a thread; try fewer --threads");
  }
}

void Pipeline::wake_all() {
  {
    const std::lock_guard guard(lock_);
    has_news_ = true;
  }
  work_.notify_all();
  room_.notify_one();
  news_.notify_one();
}

void Pipeline::stop_and_join() {
  stopping_ = true;
  wake_all();
  for (detail::Task& task : running_) task.join();
}

bool Pipeline::has_room() const {
  return read_ - delivered_ < ring_size && bytes_read_ - bytes_delivered_ < most_bytes;
}

void Pipeline::read(detail::BatchReader& reader) {
  std::uint64_t announced = 0;
  const auto announce = [&] {
    if (std::exchange(announced, read_) != read_) wake_all();
  };
  const detail::BatchReader::Patience keep_waiting = [&] {
    announce();
    return !stopping_;
  };
  for (std::uint64_t next = 0; !stopping_; ++next) {
    if (!has_room()) {
      std::unique_lock guard(lock_);
      work_.notify_all();
      room_.wait(guard, [&] { return has_room() || stopping_; });
      if (stopping_) break;
    }
    std::unique_ptr<Slot>& slot = ring_[next % ring_size];
    if (!slot) slot = std::make_unique<Slot>();
    if (!reader.next(slot->item.line, keep_waiting)) break;
    bytes_read_ += slot->item.line.text.size();
    read_.store(next + 1, std::memory_order_release);
    if (next == 256) announce();
  }
  input_ended_ = true;
  wake_all();
}

void Pipeline::work(const Worker& answer) {
  while (!stopping_.load(std::memory_order_relaxed)) {
    std::uint64_t next = claimed_.load(std::memory_order_relaxed);
    if (next >= read_.load(std::memory_order_acquire)) {
      if (!wait_for_work()) return;
    } else if (claimed_.compare_exchange_weak(next, next + 1)) {
      Slot& slot = *ring_[next % ring_size];
      answer(slot.item);
      slot.item.cut_short = stopping_.load(std::memory_order_relaxed);
      slot.done.store(true, std::memory_order_release);
    }
  }
}

/// False if there will be no more.
bool Pipeline::wait_for_work() {
  std::unique_lock guard(lock_);
  ++idle_;
  has_news_ = true;
  news_.notify_one();
  work_.wait(guard, [&] { return claimed_ < read_ || stopping_; });
  --idle_;
  return !stopping_;
}

/// A short input gets only as many workers as it has lines, and so each gets more memory.
void Pipeline::start_workers(const Stages& stages) {
  const bool is_short = input_ended_ && read_ < static_cast<std::uint64_t>(threads_);
  workers_ = is_short ? static_cast<int>(read_) : threads_;
  for (int worker = 0; worker < workers_; ++worker) {
    start([this, &stages] { work(stages.make_worker(workers_)); });
  }
}

void Pipeline::coordinate(const Stages& stages) {
  while (!stopping_ && !(input_ended_ && delivered_ == read_)) {
    {
      std::unique_lock guard(lock_);
      if (claimed_ < read_) work_.notify_all();
      room_.notify_one();
      news_.wait_for(guard, tick, [&] { return has_news_; });
      has_news_ = false;
    }
    if (workers_ == 0 && read_ > 0) start_workers(stages);
    if (!deliver_ready(stages) || !stages.pause()) return;
  }
}

bool Pipeline::deliver_ready(const Stages& stages) {
  const std::uint64_t end = read_;
  std::uint64_t next = delivered_;
  std::uint64_t bytes = 0;
  for (; next < end && !refused_; ++next) {
    Slot& slot = *ring_[next % ring_size];
    if (!slot.done.load(std::memory_order_acquire)) break;
    refused_ = !stages.deliver(slot.item);
    bytes += slot.item.line.text.size();
    release_if_large(slot.item.line.text);
    release_if_large(slot.item.row);
    slot.done.store(false, std::memory_order_relaxed);
  }
  bytes_delivered_ += bytes;
  delivered_ = next;
  return !refused_;
}

}  // namespace gamesolve::cli
