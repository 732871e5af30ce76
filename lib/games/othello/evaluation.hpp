#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "gamesolve/games/othello/patterns.hpp"

// The evaluation of an 8x8 board is a sum of trained weights: one for each pattern, and a few for
// where the two sides can play.
namespace gamesolve::othello {

/// A board with the squares that each side could play on it.
struct Prospect {
  Board board;
  Squares my_moves;
  Squares their_moves;
};

constexpr int count_up_to(int most, Squares squares) {
  return std::min(count(squares), most);
}

struct Evaluation {
  /// Where the weights of each kind begin.
  static constexpr int by_empties = shape_offsets.back();
  static constexpr int by_mobility = by_empties + 64;
  static constexpr int by_quadrant = by_mobility + 2 * 16 * 16;
  static constexpr int by_holes = by_quadrant + 17 * 2 * 16 * 16;
  static constexpr int size = by_holes + 2 * 17 * 17 * 17;
  static constexpr int terms = pattern_count + 7;

  /// A weight of 1 is worth this many 128ths of a disc.
  static constexpr int unit = 24;
  static constexpr int stages = 4;

  static constexpr int stage_of(int empties) {
    return int{empties > 10} + int{empties > 14} + int{empties > 22};
  }

  /// Calls `use` with the index of each weight that counts.
  template <class Function>
  [[gnu::always_inline]] static void for_each_term(const Prospect& prospect, Function use) {
    const Readings readings = read_patterns(prospect.board);
    const Squares empty = ~prospect.board.discs();
    const Squares mine = prospect.my_moves;
    const Squares theirs = prospect.their_moves;
    const int parity = count(empty) % 2;
    use(by_empties + count_up_to(63, empty));
    use(by_mobility + (parity * 16 + count_up_to(15, mine)) * 16 + count_up_to(15, theirs));
    // A quadrant has at most 15 moves for a side, and a board at most 16 empty squares that touch
    // no other.
    for (const Squares quadrant : quadrants) {
      const int room = count(empty & quadrant) * 2 + parity;
      use(by_quadrant + (room * 16 + count(mine & quadrant)) * 16 + count(theirs & quadrant));
    }
    const Squares holes = ~around(empty);
    const int reserved =
        (parity * 17 + count(holes & mine & ~theirs)) * 17 + count(holes & theirs & ~mine);
    use(by_holes + reserved * 17 + count(holes & mine & theirs));
#pragma GCC unroll 48
    for (int i = 0; i < pattern_count; ++i) {
      use(std::ptrdiff_t{shape_offsets[patterns[i].shape]} + readings.of[i]);
    }
  }

  /// The expected final margin for the mover, in 128ths of a disc.
  int operator()(const Prospect& prospect) const;

  std::array<std::array<std::int8_t, size>, stages> weights;
};

/// A smaller board widened to 8x8 by repeating its middle rows and columns, which keeps what
/// matters most: its corners and edges.
Board widened(const Field& field, Board board);

}  // namespace gamesolve::othello
