#pragma once

#include <atomic>
#include <functional>

namespace gamesolve::detail {

/// Runs `work(index)` on up to so many threads, index 0 on the calling one, and waits for all. None
/// is started once `stop` is set. An exception on any of them sets `stop` and is thrown here.
void run_in_parallel(int threads, std::atomic<bool>& stop, const std::function<void(int)>& work);

}  // namespace gamesolve::detail
