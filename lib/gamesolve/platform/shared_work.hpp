#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace gamesolve::detail {

/// Lets the solvers of one process take turns at a costly piece of work, so that the first does it
/// and the others find its `Product`. That should hold weak pointers, since it is never freed.
template <class Product>
class SharedWork {
 public:
  struct Turn {
    std::unique_lock<std::mutex> lock;
    Product& product;
  };

  /// Waits until no other thread has a turn at the work of that name, or until `go_on` says no.
  std::optional<Turn> take_turn(const std::string& name, const std::function<bool()>& go_on) {
    Work& work = named(name);
    std::unique_lock lock(work.mutex, std::defer_lock);
    while (!lock.try_lock()) {
      if (!go_on()) return std::nullopt;
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return Turn{std::move(lock), work.product};
  }

 private:
  struct Work {
    std::mutex mutex;
    Product product;
  };

  Work& named(const std::string& name) {
    const std::lock_guard lock(mutex_);
    return works_[name];
  }

  std::mutex mutex_;
  std::map<std::string, Work> works_;
};

}  // namespace gamesolve::detail
