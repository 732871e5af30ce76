#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "gamesolve/core/random.hpp"
#include "gamesolve/core/score.hpp"

// The two layouts of the transposition table. Both identify a position exactly, both survive any
// race between threads, and in both an entry of all zeros says nothing.
namespace gamesolve::detail {

struct Entry {
  Bounds bounds;
  int move = 0;  ///< one more than the code of the move that reached the lower bound, or 0
  int work = 0;  ///< log2 of the nodes that it took; the cheapest entry is replaced

  Entry merged(const Entry& older) const {
    return {bounds & older.bounds, move != 0 ? move : older.move, std::max(work, older.work)};
  }
};

/// A table has at least 2^10 buckets.
inline constexpr int least_index_bits = 10;

/// Four one-word entries, for keys of up to 50 bits. The key is scrambled one to one; its low 10
/// bits are implied by the bucket and the other 40 are stored.
///
///   63        24 23   19 18   14 13          7 6          0
///   | remainder |  work |  move |  64 - upper | 64 + lower |
class alignas(32) PackedBucket {
 public:
  static constexpr int key_bits = 50;
  static constexpr int score_limit = 63;
  static constexpr int move_codes = 31;
  static constexpr int ways = 4;
  using Key = std::uint64_t;

  struct Address {
    std::uint64_t hash;
  };

  static Address address_of(Key key) {
    key = ((key ^ (key >> 25)) * multiplier) & key_mask;
    return {key ^ (key >> 26)};
  }
  static Key key_of(const Address& address) {
    constexpr std::uint64_t inverse = 0xF1DE83E19937733DU;
    static_assert(multiplier * inverse == 1);
    const Key key = ((address.hash ^ (address.hash >> 26)) * inverse) & key_mask;
    return key ^ (key >> 25);
  }

  [[gnu::always_inline]] Entry find(const Address& address) const {
    const std::uint64_t tag = tag_of(address);
    std::uint64_t found = 0;
    for (int way = ways - 1; way >= 0; --way) {
      const std::uint64_t rest = load(way) ^ tag;
      found = rest >> data_bits == 0 ? rest : found;
    }
    return unpack(found);
  }

  void store(const Address& address, Entry entry) {
    const std::uint64_t tag = tag_of(address);
    // The matching way, or else the one with least work, has the least rank.
    std::uint64_t least = ~std::uint64_t{0};
    for (int way = 0; way < ways; ++way) {
      const std::uint64_t rest = load(way) ^ tag;
      const std::uint64_t rank = rest >> data_bits == 0 ? rest : (rest & work_mask) | other_key;
      least = std::min(least, rank * ways + way);
    }
    if (least / ways < other_key) entry = entry.merged(unpack(least / ways));
    words_[least % ways].store(tag | pack(entry), std::memory_order_relaxed);
  }

  /// Gives `each` the key and the entry, where that took `least_work` or more. `index` is this
  /// bucket's place in the table.
  template <class Each>
  void visit(std::size_t index, int least_work, const Each& each) const {
    const std::uint64_t implied = index % (std::size_t{1} << least_index_bits);
    for (int way = 0; way < ways; ++way) {
      const std::uint64_t word = load(way);
      if (unpack(word).work >= least_work && word != 0)
        each(key_of({word >> data_bits << least_index_bits | implied}), unpack(word));
    }
  }

  /// Moves the entries whose hash has `bit` set to an empty bucket.
  void split(PackedBucket& twin, int bit) {
    for (int way = 0; way < ways; ++way) {
      const std::uint64_t word = load(way);
      const bool moves = (word >> (data_bits + bit - least_index_bits) & 1) != 0;
      twin.words_[way].store(moves ? word : 0, std::memory_order_relaxed);
      words_[way].store(moves ? 0 : word, std::memory_order_relaxed);
    }
  }

  /// Lets newer entries displace these.
  void age() {
    for (int way = 0; way < ways; ++way) {
      const std::uint64_t word = load(way);
      const std::uint64_t halved = (word & work_mask) >> 1 & work_mask;
      words_[way].store((word & ~work_mask) | halved, std::memory_order_relaxed);
    }
  }

 private:
  static constexpr std::uint64_t multiplier = 0x9E3779B97F4A7C15U;
  static constexpr std::uint64_t key_mask = (std::uint64_t{1} << key_bits) - 1;
  static constexpr int data_bits = 24;
  static constexpr std::uint64_t work_mask = std::uint64_t{31} << 19;
  static constexpr std::uint64_t other_key = std::uint64_t{1} << data_bits;

  static std::uint64_t tag_of(const Address& address) {
    return address.hash >> least_index_bits << data_bits;
  }
  static Entry unpack(std::uint64_t word) {
    const auto data = static_cast<int>(word);
    return {{(data & 127) - 64, 64 - (data >> 7 & 127)}, data >> 14 & 31, data >> 19 & 31};
  }
  static std::uint64_t pack(const Entry& entry) {
    return static_cast<std::uint64_t>(std::max(64 + entry.bounds.lower, 0) |
                                      std::max(64 - entry.bounds.upper, 0) << 7 | entry.move << 14 |
                                      std::min(entry.work, 31) << 19);
  }
  std::uint64_t load(int way) const { return words_[way].load(std::memory_order_relaxed); }

  std::array<std::atomic<std::uint64_t>, ways> words_;
};
static_assert(sizeof(PackedBucket) == 32);

/// Entries that hold the whole key and one word of data. A writer makes the version odd while it
/// works; a reader believes a key only if the data word is even and the same before and after.
///
///   63     48 47  42 41  32 31           16 15            0
///   | version | work | move | 30000 - upper | 30000 + lower |
template <std::size_t Words>
class alignas(64) WideBucket {
 public:
  static constexpr int score_limit = max_score;
  static constexpr int move_codes = 1023;
  static constexpr int ways = Words == 1 ? 4 : Words == 2 ? 2 : Words == 4 ? 3 : 2;
  using Key = std::array<std::uint64_t, Words>;

  struct Address {
    std::uint64_t hash;
    Key key;
  };

  [[gnu::always_inline]] static Address address_of(const Key& key) {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : key) hash = scramble(hash ^ word);
    return {hash, key};
  }
  static Key key_of(const Address& address) { return address.key; }

  [[gnu::always_inline]] Entry find(const Address& address) const {
    for (const Slot& slot : slots_) {
      const std::uint64_t data = slot.data.load(std::memory_order_acquire);
      if (!slot.holds(address.key)) continue;
      if ((data & writing) != 0 || slot.data.load(std::memory_order_relaxed) != data) break;
      return unpack(data);
    }
    return {};
  }

  void store(const Address& address, Entry entry) {
    Slot* chosen = nullptr;
    std::uint64_t old = 0;
    for (Slot& slot : slots_) {
      const std::uint64_t data = slot.data.load(std::memory_order_acquire);
      const bool same = slot.holds(address.key);
      if (same || chosen == nullptr || (data & work_mask) < (old & work_mask)) {
        chosen = &slot;
        old = data;
      }
      if (same) {
        entry = entry.merged(unpack(data));
        break;
      }
    }
    // Losing a race only loses this entry.
    if ((old & writing) != 0 || !chosen->data.compare_exchange_strong(old, old + writing)) return;
    chosen->write(address.key, ((old & version_mask) + 2 * writing) | pack(entry));
  }

  template <class Each>
  void visit(std::size_t /*index*/, int least_work, const Each& each) const {
    for (const Slot& slot : slots_) {
      const std::uint64_t data = slot.data.load(std::memory_order_acquire);
      if (unpack(data).work < least_work || data == 0 || (data & writing) != 0) continue;
      Key key;
      for (std::size_t i = 0; i < Words; ++i) key[i] = slot.key[i].load(std::memory_order_acquire);
      if (slot.data.load(std::memory_order_relaxed) == data) each(key, unpack(data));
    }
  }

  void split(WideBucket& twin, int bit) {
    for (int way = 0; way < ways; ++way) {
      const std::uint64_t data = slots_[way].data.load(std::memory_order_relaxed);
      if (data == 0) continue;
      Key key;
      for (std::size_t i = 0; i < Words; ++i) key[i] = slots_[way].key[i].load();
      if ((address_of(key).hash >> bit & 1) == 0) continue;
      twin.slots_[way].write(key, data);
      slots_[way].write({}, 0);
    }
  }

  void age() {
    for (Slot& slot : slots_) {
      const std::uint64_t data = slot.data.load(std::memory_order_relaxed);
      const std::uint64_t halved = (data & work_mask) >> 1 & work_mask;
      slot.data.store((data & ~work_mask) | halved, std::memory_order_relaxed);
    }
  }

 private:
  static constexpr std::uint64_t writing = std::uint64_t{1} << 48;
  static constexpr std::uint64_t version_mask = ~(writing - 1);
  static constexpr std::uint64_t work_mask = std::uint64_t{63} << 42;

  struct Slot {
    std::atomic<std::uint64_t> data;
    std::array<std::atomic<std::uint64_t>, Words> key;

    bool holds(const Key& wanted) const {
      for (std::size_t i = 0; i < Words; ++i) {
        if (key[i].load(std::memory_order_acquire) != wanted[i]) return false;
      }
      return true;
    }
    void write(const Key& new_key, std::uint64_t new_data) {
      for (std::size_t i = 0; i < Words; ++i) key[i].store(new_key[i], std::memory_order_release);
      data.store(new_data, std::memory_order_release);
    }
  };

  static Entry unpack(std::uint64_t data) {
    const auto field = [&](int at, int mask) { return static_cast<int>(data >> at & mask); };
    return {{field(0, 0xFFFF) - max_score, max_score - field(16, 0xFFFF)},
            field(32, 1023),
            field(42, 63)};
  }
  static std::uint64_t pack(const Entry& entry) {
    const auto field = [](int value, int at) {
      return static_cast<std::uint64_t>(std::max(value, 0)) << at;
    };
    return field(max_score + entry.bounds.lower, 0) | field(max_score - entry.bounds.upper, 16) |
           field(entry.move, 32) | field(std::min(entry.work, 63), 42);
  }

  std::array<Slot, ways> slots_;
};
static_assert(sizeof(WideBucket<1>) == 64 && sizeof(WideBucket<2>) == 64);

}  // namespace gamesolve::detail
