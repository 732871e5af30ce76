#pragma once

#include <array>
#include <cstdint>

#include "gamesolve/games/othello/board.hpp"

namespace gamesolve::othello {

/// Marks one solver's entries in RecentBounds, so that its nodes do not depend on what its thread
/// did before. Each copy is a new mark.
class Owner {
 public:
  Owner();
  Owner(const Owner& /*other*/) : Owner() {}
  Owner& operator=(const Owner&) = default;
  ~Owner() = default;

  std::uint32_t mark() const { return mark_; }

 private:
  std::uint32_t mark_;
};

/// A thread's own transposition table for small subtrees. Most of their transpositions come soon or
/// never, so it is small enough to stay in the processor's cache. Boards of different sizes never
/// have the same discs here.
class RecentBounds {
 public:
  static constexpr int least_empties = 8;
  static constexpr int most_empties = 11;

  struct Slot {
    Board board;
    std::uint32_t mark;
    std::int16_t lower;
    std::int16_t upper;

    [[gnu::always_inline]] bool holds(Board wanted, std::uint32_t own) const {
      return ((board.mine ^ wanted.mine) | (board.theirs ^ wanted.theirs)) == 0 && mark == own;
    }
  };

  static RecentBounds& of_this_thread();

  /// Each number of empty squares has its own slots, or the fewest would crowd out the rest.
  [[gnu::always_inline]] Slot& slot(Board board, int empties) {
    const Squares mixed = board.mine * 0x9E3779B97F4A7C15U + board.theirs * 0xC2B2AE3D27D4EB4FU +
                          (board.mine >> 32) * 0xD6E8FEB86659FD93U;
    return slots_[empties - least_empties][mixed >> (64 - index_bits)];
  }

 private:
  static constexpr int index_bits = 11;

  std::array<std::array<Slot, 1 << index_bits>, most_empties - least_empties + 1> slots_;
};

}  // namespace gamesolve::othello
