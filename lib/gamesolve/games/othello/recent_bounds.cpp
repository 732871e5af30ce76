#include "gamesolve/games/othello/recent_bounds.hpp"

#include <atomic>
#include <new>

#include "gamesolve/platform/pages.hpp"

namespace gamesolve::othello {

Owner::Owner() {
  static std::atomic<std::uint32_t> last = 0;
  mark_ = ++last;
}

// A short search touches few of the pages.
RecentBounds& RecentBounds::of_this_thread() {
  thread_local const detail::Pages pages(sizeof(RecentBounds));
  if (pages.data() == nullptr) throw std::bad_alloc();
  return *reinterpret_cast<RecentBounds*>(pages.data());
}

}  // namespace gamesolve::othello
