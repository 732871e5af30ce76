#pragma once

#include <cstdint>
#include <utility>

namespace gamesolve {

/// Scrambles the bits of a word, one to one (the SplitMix64 finaliser).
constexpr std::uint64_t scramble(std::uint64_t word) {
  word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9U;
  word = (word ^ (word >> 27)) * 0x94D049BB133111EBU;
  return word ^ (word >> 31);
}

/// Seeded numbers that are the same on every platform, which the standard's distributions are not.
/// Users' seeds depend on this sequence, so it must never change.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() { return scramble(state_ += 0x9E3779B97F4A7C15U); }
  /// From 0 to `limit` - 1.
  constexpr int below(int limit) { return static_cast<int>(next() % static_cast<unsigned>(limit)); }
  /// At least 0 and under 1.
  constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  template <class List>
  void shuffle(List& items) {
    for (int i = static_cast<int>(items.size()); i > 1; --i) {
      std::swap(items[i - 1], items[below(i)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace gamesolve
