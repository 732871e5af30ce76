#include "gamesolve/games/kalah/tablebase.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include "gamesolve/platform/thread_pool.hpp"

namespace gamesolve::kalah {

namespace {

/// A table with fewer entries is not worth waking a thread for.
constexpr std::uint64_t least_shared = 1 << 19;

}  // namespace

EndgameTable::EndgameTable(const Variant& variant, std::size_t memory)
    : rules_(variant),
      numbering_(Numbering::of(variant.pits)),
      pages_(memory),
      values_(reinterpret_cast<std::int8_t*>(pages_.data())) {
  pages_.prefer_huge_pages(std::size_t{2} << 20);
}

void EndgameTable::grow(int stones, std::uint64_t entries, const std::function<bool()>& stop,
                        int threads) {
  for (; stones_ < std::min(stones, Numbering::most_stones); ++stones_) {
    const std::uint64_t size = numbering_.boards_up_to(stones_ + 1);
    if (size > entries || size + scratch_size(stones_ + 1) > pages_.size() ||
        !add_boards_with(stones_ + 1, stop, threads))
      return;
  }
}

void EndgameTable::save(const Savable::Put& put, std::size_t allowance) const {
  constexpr std::size_t piece_bytes = std::size_t{1} << 18;
  // Byte for byte, these save more work than the cheapest entries of a transposition table.
  const std::size_t bytes =
      stones_ < 0 ? 0 : std::min<std::uint64_t>(numbering_.boards_up_to(stones_), 4 * allowance);
  for (std::size_t at = 0; at < bytes; at += piece_bytes)
    put({pages_.data() + at, std::min(piece_bytes, bytes - at)});
}

bool EndgameTable::load(Savable::Piece piece) {
  piece = piece.first(std::min(piece.size(), pages_.size() - loaded_));
  std::ranges::copy(piece, pages_.data() + loaded_);
  loaded_ += piece.size();
  while (stones_ < Numbering::most_stones && numbering_.boards_up_to(stones_ + 1) <= loaded_)
    ++stones_;
  return true;
}

/// For the largest pair. Scratch spaces lie where the next boards will.
std::uint64_t EndgameTable::scratch_size(int stones) const {
  return numbering_.rows_with(stones / 2) * numbering_.rows_with(stones - stones / 2);
}

// The pairs do not depend on each other. Threads take the largest first.
bool EndgameTable::add_boards_with(int stones, const std::function<bool()>& stop, int threads) {
  const std::uint64_t end = numbering_.boards_up_to(stones);
  const std::uint64_t scratch = scratch_size(stones);
  const int pairs = stones / 2 + 1;
  if (unfinished_.empty()) {
    const std::uint64_t workers = end < least_shared ? 1 : std::min(threads, pairs);
    unfinished_.resize(std::min(workers, (pages_.size() - end) / scratch));
  }
  const int spaces = static_cast<int>(unfinished_.size());
  std::atomic<int> next_space = 0;
  std::atomic<int> next_pair = pairs_begun_;
  std::atomic<int> spaces_done = 0;
  std::atomic<bool> stopped = false;
  detail::run_in_parallel(std::min(threads, spaces), stopped, [&](int index) {
    const std::function<bool()> must_stop = [&] {
      if (index == 0 && stop()) stopped = true;
      return stopped.load();
    };
    for (int space = 0; (space = next_space++) < spaces; ++spaces_done) {
      for (std::optional<PairSolver>& pair = unfinished_[space];; pair.reset()) {
        if (!pair) {
          const int smaller = pairs - 1 - next_pair++;
          if (smaller < 0) break;
          pair.emplace(rules_, values_, values_ + end + space * scratch, smaller, stones - smaller);
        }
        if (!pair->run(must_stop)) return;
      }
    }
    // Only the calling thread can see a stop for the others.
    while (index == 0 && spaces_done < spaces && !must_stop())
      std::this_thread::sleep_for(std::chrono::microseconds(200));
  });
  pairs_begun_ = std::min(next_pair.load(), pairs);
  if (spaces_done < spaces) return false;
  pairs_begun_ = 0;
  unfinished_.clear();
  return true;
}

}  // namespace gamesolve::kalah
