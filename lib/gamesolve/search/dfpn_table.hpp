#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <optional>

#include "gamesolve/core/score.hpp"
#include "gamesolve/platform/pages.hpp"
#include "gamesolve/search/proof_hints.hpp"

namespace gamesolve::detail {

/// What proof-number search remembers, for one thread. Proven bounds hold whatever is asked later,
/// but costs only for their own target, so a position has an entry for each target that it was
/// asked about, and its bounds are those of all of them.
///
/// Entries hold the whole `Address`, which identifies a position, and lie in the order in which
/// they came. A small index finds them, so the usual look-up, which finds nothing, reads one cache
/// line, and memory is touched only as it fills.
template <class Address>
class DfpnTable {
 public:
  struct Found {
    Bounds bounds;
    std::optional<ProofCost> cost;
  };

  /// Throws std::bad_alloc if the system refuses the memory.
  explicit DfpnTable(std::size_t memory)
      : most_slots_(std::clamp(std::bit_floor(memory / 4 / sizeof(Slot)), least_slots, slot_limit)),
        capacity_(
            std::clamp((memory - std::min(memory, most_slots_ * sizeof(Slot))) / sizeof(Entry),
                       least_slots / 4, most_slots_ / 4 * 3)),
        slot_pages_(most_slots_ * sizeof(Slot)),
        entry_pages_(capacity_ * sizeof(Entry)),
        slots_(reinterpret_cast<Slot*>(slot_pages_.data())),
        entries_(reinterpret_cast<Entry*>(entry_pages_.data())) {
    if (slots_ == nullptr || entries_ == nullptr) throw std::bad_alloc();
    slot_pages_.prefer_huge_pages(small_part);
    entry_pages_.prefer_huge_pages(small_part);
  }

  std::size_t size() const { return size_; }
  [[gnu::always_inline]] void prefetch(const Address& address) const {
    __builtin_prefetch(slots_ + (address.hash & mask_));
  }

  Found find(const Address& address, Score target) const {
    Found found;
    scan(address, [&](const Entry& entry) {
      found.bounds = found.bounds & Bounds{entry.lower, entry.upper};
      if (entry.target == target) found.cost = entry.cost;
    });
    return found;
  }

  /// `bounds` are new knowledge, and `cost` what is left to do if they do not decide `target`.
  void store(const Address& address, Score target, Bounds bounds, ProofCost cost,
             std::uint64_t nodes) {
    if (size_ == capacity_) {
      drop_cheapest();
    } else if (2 * size_ > mask_ && mask_ + 1 < most_slots_) {
      reindex(std::min(4 * (mask_ + 1), most_slots_));
    }
    Entry* entry = nullptr;
    Slot& free = scan(address, [&](Entry& old) { entry = old.target == target ? &old : entry; });
    if (entry == nullptr) {
      entry = new (entries_ + size_) Entry{address};
      free = {tag_of(address), static_cast<std::uint32_t>(++size_)};
    }
    bounds = bounds & Bounds{entry->lower, entry->upper};
    entry->cost = cost;
    entry->target = static_cast<std::int16_t>(target);
    entry->lower = static_cast<std::int16_t>(bounds.lower);
    entry->upper = static_cast<std::int16_t>(bounds.upper);
    entry->work = std::max(entry->work, static_cast<std::uint8_t>(std::bit_width(nodes)));
  }

  /// Gives `each` the entries from `first` to just before `end`, which is at most size().
  template <class Each>
  void visit(std::size_t first, std::size_t end, const Each& each) const {
    std::for_each(entries_ + first, entries_ + end, each);
  }

  void clear() {
    size_ = 0;
    reindex(least_slots);
  }

 private:
  struct Entry {
    Address address;
    ProofCost cost{};
    std::int16_t target = 0;
    std::int16_t lower = -max_score;
    std::int16_t upper = max_score;
    std::uint8_t work = 0;  ///< log2 of the nodes of its longest visit
  };
  struct Slot {
    std::uint32_t tag;
    std::uint32_t number;  ///< of the entry, from 1; 0 in a free slot
  };

  static constexpr std::size_t least_slots = 1024;
  static constexpr std::size_t slot_limit = std::size_t{1} << 31;
  /// Kept on small pages, since zeroing a huge one would double the time of a trivial search.
  static constexpr std::size_t small_part = std::size_t{2} << 20;

  static std::uint32_t tag_of(const Address& address) {
    return static_cast<std::uint32_t>(address.hash >> 32);
  }

  /// Visits a position's entries, and returns the free slot after them.
  template <class Visit>
  Slot& scan(const Address& address, Visit visit) const {
    std::size_t at = address.hash & mask_;
    for (; slots_[at].number != 0; at = (at + 1) & mask_) {
      if (slots_[at].tag != tag_of(address)) continue;
      Entry& entry = entries_[slots_[at].number - 1];
      if (std::memcmp(&entry.address, &address, sizeof address) == 0) visit(entry);
    }
    return slots_[at];
  }

  void reindex(std::size_t slots) {
    constexpr std::size_t look_ahead = 16;
    std::fill_n(slots_, slots, Slot{});
    mask_ = slots - 1;
    for (std::size_t i = 0; i < size_; ++i) {
      if (i + look_ahead < size_) prefetch(entries_[i + look_ahead].address);
      std::size_t at = entries_[i].address.hash & mask_;
      while (slots_[at].number != 0) at = (at + 1) & mask_;
      slots_[at] = {tag_of(entries_[i].address), static_cast<std::uint32_t>(i + 1)};
    }
  }

  /// Frees half of the table: the entries that took least work, and among equals the oldest.
  void drop_cheapest() {
    std::array<std::size_t, 65> to_drop{};
    for (std::size_t i = 0; i < size_; ++i) ++to_drop[entries_[i].work];
    std::size_t wanted = size_ / 2;
    for (std::size_t& count : to_drop) {
      count = std::min(count, wanted);
      wanted -= count;
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      if (to_drop[entries_[i].work] > 0) {
        --to_drop[entries_[i].work];
      } else {
        entries_[kept++] = entries_[i];
      }
    }
    size_ = kept;
    reindex(mask_ + 1);
  }

  std::size_t most_slots_;
  std::size_t capacity_;
  Pages slot_pages_;
  Pages entry_pages_;
  Slot* slots_;
  Entry* entries_;
  std::size_t mask_ = least_slots - 1;
  std::size_t size_ = 0;
};

}  // namespace gamesolve::detail
