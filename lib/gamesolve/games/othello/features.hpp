#pragma once

#include <algorithm>
#include <array>

#include "gamesolve/games/othello/patterns.hpp"
#include "gamesolve/games/othello/planes.hpp"
#include "gamesolve/games/othello/rules.hpp"

namespace gamesolve::othello {

/// A smaller board's squares on an 8x8 one, its middle rows and columns repeated. That keeps what
/// matters most: its corners and edges.
Squares widened(const Field& field, Squares squares);

/// The squares that touch at least two of `squares`.
constexpr Squares around_two(Squares squares) {
  const Squares left = (squares << 1) & ~column_a;
  const Squares right = (squares >> 1) & ~column_h;
  const Squares one = left | squares | right;
  const Squares two = (left & right) | ((left | right) & squares);
  return (left & right) | two << 8 | two >> 8 | (one << 8 & one >> 8) |
         ((left | right) & (one << 8 | one >> 8));
}

/// A position as the network sees it: a set of rows of its first layer.
struct Features {
  /// Where the rows of each kind begin.
  static constexpr int by_stage = shape_offsets.back();
  static constexpr int stages = 2 * 64;
  static constexpr int by_mobility = by_stage + stages;
  static constexpr int by_empty_square = by_mobility + 2 * 16 * 16;
  static constexpr int rows = by_empty_square + 10 * 256;
  static constexpr int most_rows_used = pattern_count + 2 + 64;

  Board board;
  Squares my_moves;
  Squares their_moves;
  int stage;  ///< the number of empty squares, and 64 more on a smaller board

  Features() = default;
  Features(const Field& field, const Rules::State& state)
      : board(state.board),
        my_moves(state.legal),
        their_moves(moves(board.passed()) & field.squares),
        stage(std::min(count(field.empty(board)), 63)) {
    if (field.side == 8) return;
    for (Squares* squares : {&board.mine, &board.theirs, &my_moves, &their_moves}) {
      *squares = widened(field, *squares);
    }
    stage += 64;
  }

  int rows_used() const { return pattern_count + 2 + count(~board.discs()); }

  template <class Function>
  [[gnu::always_inline]] void for_each_row(Function use) const {
    const int parity = stage % 2;
    const Squares empty = ~board.discs();
    // Patterns cannot tell who may play an empty square, nor how large its region is.
    const Planes planes({my_moves, around(my_moves), their_moves, around(their_moves),
                         around(empty), around_two(empty), odd_quadrants(empty), -Squares(parity)});
    const Readings readings = read_patterns(board);
    use(by_stage + stage);
    use(by_mobility + (parity * 16 + std::min(count(my_moves), 15)) * 16 +
        std::min(count(their_moves), 15));
#pragma GCC unroll 48
    for (int i = 0; i < pattern_count; ++i) {
      use(std::ptrdiff_t{shape_offsets[patterns[i].shape]} + readings.of[i]);
    }
    for (Squares left = empty; left != 0; left &= left - 1) {
      const int square = first_of(left);
      use(by_empty_square + kinds[square] + planes.at(square));
    }
  }

 private:
  /// 256 rows for each of the ten squares that differ under the board's symmetries.
  static constexpr auto kinds = for_each_square([](int square) {
    const int row = std::min(square / 8, 7 - square / 8);
    const int column = std::min(square % 8, 7 - square % 8);
    const int inner = std::max(row, column);
    return (inner * (inner + 1) / 2 + std::min(row, column)) * std::ptrdiff_t{256};
  });
};

}  // namespace gamesolve::othello
