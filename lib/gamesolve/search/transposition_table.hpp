#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <new>

#include "gamesolve/platform/pages.hpp"
#include "gamesolve/search/transposition_buckets.hpp"

namespace gamesolve::detail {

/// The transposition table. It reserves its whole cap but starts small and doubles in place, so
/// that a quick search touches little memory and stays in the cache. find(), store() and visit()
/// may run on many threads at once; the rest may not.
template <class Bucket>
class TranspositionTable {
 public:
  using Address = typename Bucket::Address;

  /// Throws std::bad_alloc if the system refuses the memory.
  explicit TranspositionTable(std::size_t memory)
      : most_buckets_(std::max(std::bit_floor(memory / sizeof(Bucket)), least_buckets)),
        pages_(most_buckets_ * sizeof(Bucket)),
        buckets_(reinterpret_cast<Bucket*>(pages_.data())) {
    if (buckets_ == nullptr) throw std::bad_alloc();
    pages_.prefer_huge_pages(small_part);
  }

  // g++ takes a function that only prefetches to have no effect, and drops calls to it.
  [[gnu::always_inline]] void prefetch(const Address& address) const {
    const auto* bytes = reinterpret_cast<const char*>(&bucket(address));
    __builtin_prefetch(bytes);
    if constexpr (sizeof(Bucket) > 64) __builtin_prefetch(bytes + 64);
  }
  [[gnu::always_inline]] Entry find(const Address& address) const {
    return bucket(address).find(address);
  }
  void store(const Address& address, const Entry& entry) { bucket(address).store(address, entry); }

  std::uint64_t capacity() const { return (mask_ + 1) * Bucket::ways; }
  std::uint64_t most_capacity() const { return most_buckets_ * Bucket::ways; }

  /// Those that may have entries, which are more while the table grows.
  std::size_t buckets_used() const { return buckets_used_; }
  /// Gives `each` the keys and entries of some buckets, where they took `least_work` or more.
  template <class Each>
  void visit(std::size_t first, std::size_t end, int least_work, const Each& each) const {
    for (std::size_t i = first; i < end; ++i) buckets_[i].visit(i, least_work, each);
  }

  /// Grows to hold so many entries, as far as the cap allows. `stop` abandons the growth, which
  /// then loses the entries that it had moved.
  void reserve(std::uint64_t entries, const std::function<bool()>& stop) {
    while (capacity() < entries && mask_ + 1 < most_buckets_) {
      const std::size_t count = mask_ + 1;
      for (std::size_t i = 0; i < count; ++i) {
        if (i % 32768 == 32767) {
          buckets_used_ = count + i;
          if (stop()) return;
        }
        buckets_[i].split(buckets_[count + i], std::countr_zero(count));
      }
      mask_ = 2 * count - 1;
      buckets_used_ = 2 * count;
    }
  }

  void age(const std::function<bool()>& stop) {
    for (std::size_t i = 0; i <= mask_; ++i) {
      if (i % 32768 == 32767 && stop()) return;
      buckets_[i].age();
    }
  }

 private:
  static constexpr std::size_t least_buckets = std::size_t{1} << least_index_bits;
  /// Kept on small pages, since zeroing a huge one would double the time of a trivial search.
  static constexpr std::size_t small_part = std::size_t{2} << 20;

  Bucket& bucket(const Address& address) const { return buckets_[address.hash & mask_]; }

  std::size_t most_buckets_;
  Pages pages_;
  Bucket* buckets_;
  std::size_t mask_ = least_buckets - 1;
  std::size_t buckets_used_ = least_buckets;
};

}  // namespace gamesolve::detail
