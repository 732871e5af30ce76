#pragma once

#include <algorithm>
#include <array>
#include <atomic>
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

/// What proof-number search remembers. Proven bounds hold whatever is asked later, but costs only
/// for their own target, so a position has an entry for each target that it was asked about, and
/// its bounds are those of all of them.
///
/// Entries hold the whole `Address`, which identifies a position, and lie in the order in which
/// they came. A small index finds them, so the usual look-up, which finds nothing, reads one cache
/// line, and memory is touched only as it fills.
///
/// find(), try_store() and visit() may run on many threads at once; the rest may not. An entry is
/// written before the index names it and its address never changes, so no reader sees half of one.
template <class Address>
class DfpnTable {
 public:
  struct Found {
    Bounds bounds;
    std::optional<ProofCost> cost;
  };
  struct Record {
    Address address;
    Score target = 0;
    Bounds bounds{};
    ProofCost cost{};  ///< what is left to do, if the bounds do not decide `target`
    int work = 0;      ///< log2 of the nodes that it took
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
    set_slots(least_slots);
  }

  std::size_t size() const { return std::min(claimed_.load(relaxed), room_); }
  [[gnu::always_inline]] void prefetch(const Address& address) const {
    __builtin_prefetch(slots_ + (address.hash & mask_));
  }

  Found find(const Address& address, Score target) const {
    Found found;
    scan(address, [&](Entry& entry) {
      const Facts facts = load(entry.facts);
      found.bounds = found.bounds & facts.bounds();
      if (facts.target == target) found.cost = load(entry.cost);
    });
    return found;
  }

  /// False if there is no room, which store() would make.
  bool try_store(const Record& record) {
    Entry* entry = nullptr;
    std::size_t at = scan(record.address, [&](Entry& old) {
      entry = load(old.facts).target == record.target ? &old : entry;
    });
    if (entry != nullptr) {
      std::atomic_ref(entry->cost).store(std::bit_cast<Word<ProofCost>>(record.cost), relaxed);
      Word<Facts> old = std::atomic_ref(entry->facts).load(relaxed);
      while (!std::atomic_ref(entry->facts).compare_exchange_weak(old, merged(old, record))) {
      }
      return true;
    }
    const std::size_t index = claimed_.fetch_add(1, relaxed);
    if (index >= room_) return false;
    new (entries_ + index) Entry{record.address, std::bit_cast<Word<ProofCost>>(record.cost),
                                 merged(std::bit_cast<Word<Facts>>(Facts{}), record)};
    // Two threads may add the same position, which only wastes an entry.
    for (Slot free = 0; !std::atomic_ref(slots_[at]).compare_exchange_strong(free, slot_of(index));
         free = 0) {
      at = (at + 1) & mask_;
    }
    return true;
  }

  void store(const Record& record) {
    while (!try_store(record)) {
      claimed_ = room_;
      if (room_ == capacity_) drop_cheapest();
      reindex(size() == room_ ? std::min(4 * (mask_ + 1), most_slots_) : mask_ + 1);
    }
  }

  std::size_t slot_count() const { return mask_ + 1; }
  /// Gives `each` the Record of every entry that these slots name, which store() takes back. Going
  /// by the index, it meets no entry that another thread is still writing.
  template <class Each>
  void visit(std::size_t first, std::size_t end, const Each& each) const {
    constexpr std::size_t line = 64 / sizeof(Slot);
    for (std::size_t number = first; number < end; ++number) {
      // In the order of their hashes, entries would pile up in the index of a smaller table.
      const std::size_t at = (number / line * 0x9E3779B97F4A7C15U * line + number % line) & mask_;
      const Slot slot = std::atomic_ref(slots_[at]).load(std::memory_order_acquire);
      if (slot == 0) continue;
      Entry& entry = entries_[(slot & number_mask) - 1];
      const Facts facts = load(entry.facts);
      each(Record{entry.address, facts.target, facts.bounds(), load(entry.cost), facts.work});
    }
  }

  void clear() {
    claimed_ = 0;
    reindex(least_slots);
  }

 private:
  static constexpr auto relaxed = std::memory_order_relaxed;

  /// A T in one word, which threads read and write whole.
  template <class T>
  struct Word {
    alignas(8) std::uint64_t bits;
  };
  struct Facts {
    std::int16_t target = 0;
    std::int16_t lower = -max_score;
    std::int16_t upper = max_score;
    std::int16_t work = 0;  ///< of its longest visit

    Bounds bounds() const { return {lower, upper}; }
  };
  struct Entry {
    Address address;
    Word<ProofCost> cost;
    Word<Facts> facts;
  };
  /// The upper half of an entry's hash, then its number from 1. Zero if it is free.
  using Slot = std::uint64_t;

  static constexpr Slot number_mask = 0xFFFFFFFF;
  static constexpr std::size_t least_slots = 1024;
  static constexpr std::size_t slot_limit = std::size_t{1} << 31;
  static constexpr int most_work = 64;
  /// Kept on small pages, since zeroing a huge one would double the time of a trivial search.
  static constexpr std::size_t small_part = std::size_t{2} << 20;

  template <class T>
  static T load(Word<T>& word) {
    return std::bit_cast<T>(std::atomic_ref(word.bits).load(relaxed));
  }

  static Word<Facts> merged(Word<Facts> word, const Record& record) {
    const auto old = std::bit_cast<Facts>(word);
    const Bounds bounds = record.bounds & old.bounds();
    const auto narrow = [](int value) { return static_cast<std::int16_t>(value); };
    return std::bit_cast<Word<Facts>>(
        Facts{narrow(record.target), narrow(bounds.lower), narrow(bounds.upper),
              narrow(std::clamp<int>(record.work, old.work, most_work))});
  }

  Slot slot_of(std::size_t index) const {
    return (entries_[index].address.hash & ~number_mask) | (index + 1);
  }

  /// Visits a position's entries, and returns the place of the free slot after them.
  template <class Visit>
  std::size_t scan(const Address& address, Visit visit) const {
    for (std::size_t at = address.hash & mask_;; at = (at + 1) & mask_) {
      const Slot slot = std::atomic_ref(slots_[at]).load(std::memory_order_acquire);
      if (slot == 0) return at;
      if ((slot ^ address.hash) > number_mask) continue;
      Entry& entry = entries_[(slot & number_mask) - 1];
      if (std::memcmp(&entry.address, &address, sizeof address) == 0) visit(entry);
    }
  }

  void set_slots(std::size_t slots) {
    mask_ = slots - 1;
    room_ = slots == most_slots_ ? capacity_ : std::min(slots / 2, capacity_);
  }

  void reindex(std::size_t slots) {
    constexpr std::size_t look_ahead = 16;
    const std::size_t count = size();
    std::fill_n(slots_, slots, Slot{});
    set_slots(slots);
    for (std::size_t i = 0; i < count; ++i) {
      if (i + look_ahead < count) prefetch(entries_[i + look_ahead].address);
      std::size_t at = entries_[i].address.hash & mask_;
      while (slots_[at] != 0) at = (at + 1) & mask_;
      slots_[at] = slot_of(i);
    }
  }

  /// Frees half of the table: the entries that took least work, and among equals the oldest.
  void drop_cheapest() {
    const std::size_t count = size();
    std::array<std::size_t, most_work + 1> to_drop{};
    for (std::size_t i = 0; i < count; ++i) ++to_drop[load(entries_[i].facts).work];
    std::size_t wanted = count / 2;
    for (std::size_t& share : to_drop) {
      share = std::min(share, wanted);
      wanted -= share;
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (std::size_t& share = to_drop[load(entries_[i].facts).work]; share > 0) {
        --share;
      } else {
        entries_[kept++] = entries_[i];
      }
    }
    claimed_ = kept;
  }

  std::size_t most_slots_;
  std::size_t capacity_;
  Pages slot_pages_;
  Pages entry_pages_;
  Slot* slots_;
  Entry* entries_;
  std::size_t mask_ = 0;
  std::size_t room_ = 0;  ///< the entries that may come before the index grows or some are dropped
  // Written often, so kept off the cache line that every look-up reads.
  alignas(64) std::atomic<std::size_t> claimed_ = 0;
};

}  // namespace gamesolve::detail
