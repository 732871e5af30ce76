#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>

namespace gamesolve::mnk {

/// A set of cell numbers below 64 * `Words`, one bit each.
template <int Words>
struct CellSet {
  std::array<std::uint64_t, Words> words{};

  static CellSet of(int cell) {
    CellSet set;
    for (int i = 0; i < Words; ++i) set.words[i] = std::uint64_t{i == word_of(cell)} << (cell & 63);
    return set;
  }

  bool has(int cell) const { return (words[word_of(cell)] >> (cell & 63) & 1) != 0; }
  CellSet with(int cell) const { return *this | of(cell); }
  CellSet without(int cell) const { return *this - of(cell); }
  bool empty() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words) any |= word;
    return any == 0;
  }
  int size() const {
    int count = 0;
    for (const std::uint64_t word : words) count += std::popcount(word);
    return count;
  }
  /// The lowest cell of a set that is not empty.
  int first() const {
    int i = 0;
    while (i + 1 < Words && words[i] == 0) ++i;
    return 64 * i + std::countr_zero(words[i]);
  }

  CellSet& operator|=(const CellSet& other) {
    for (int i = 0; i < Words; ++i) words[i] |= other.words[i];
    return *this;
  }
  CellSet& operator&=(const CellSet& other) {
    for (int i = 0; i < Words; ++i) words[i] &= other.words[i];
    return *this;
  }
  CellSet& operator-=(const CellSet& other) {
    for (int i = 0; i < Words; ++i) words[i] &= ~other.words[i];
    return *this;
  }
  friend CellSet operator|(CellSet a, const CellSet& b) { return a |= b; }
  friend CellSet operator&(CellSet a, const CellSet& b) { return a &= b; }
  friend CellSet operator-(CellSet a, const CellSet& b) { return a -= b; }
  /// Lowers every cell number by `step`, which is from 1 to 63.
  CellSet operator>>(int step) const {
    CellSet set;
    for (int i = 0; i < Words; ++i) {
      set.words[i] = words[i] >> step | (i + 1 < Words ? words[i + 1] << (64 - step) : 0);
    }
    return set;
  }
  /// Raises them. Cells may leave the board.
  CellSet operator<<(int step) const {
    CellSet set;
    for (int i = 0; i < Words; ++i)
      set.words[i] = words[i] << step | (i > 0 ? words[i - 1] >> (64 - step) : 0);
    return set;
  }
  auto operator<=>(const CellSet&) const = default;

  /// Visits the cells in rising order.
  class Iterator {
   public:
    explicit Iterator(const CellSet& set) : set_(set), bits_(set.words[0]) { skip_spent_words(); }
    int operator*() const { return 64 * word_ + std::countr_zero(bits_); }
    void operator++() {
      bits_ &= bits_ - 1;
      skip_spent_words();
    }
    bool operator!=(std::nullptr_t) const { return bits_ != 0; }

   private:
    void skip_spent_words() {
      if constexpr (Words > 1) {
        while (bits_ == 0 && word_ + 1 < Words) bits_ = set_.words[++word_];
      }
    }

    CellSet set_;
    std::uint64_t bits_;
    int word_ = 0;
  };
  Iterator begin() const { return Iterator(*this); }
  std::nullptr_t end() const { return nullptr; }

 private:
  static int word_of(int cell) { return Words == 1 ? 0 : cell >> 6; }
};

}  // namespace gamesolve::mnk
