#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace gamesolve::othello {

/// A set of squares. Smaller boards lie in the middle of the large one.
///
///       a  b  c  d  e  f  g  h
///    1  0  1  2  3  4  5  6  7
///    2  8  9  .  .  .  .  . 15
///       .                    .
///    8 56  .  .  .  .  .  . 63
using Squares = std::uint64_t;

inline constexpr Squares column_a = 0x0101010101010101U;
inline constexpr Squares column_h = column_a << 7;
inline constexpr Squares inner_columns = ~(column_a | column_h);

constexpr Squares only(int square) {
  return Squares{1} << square;
}
constexpr int count(Squares squares) {
  return std::popcount(squares);
}
constexpr int first_of(Squares squares) {
  return std::countr_zero(squares);
}

/// The squares that touch one of `squares` by a side or a corner. It takes a vector of sets too.
template <class Sets>
constexpr Sets around(Sets squares) {
  const Sets beside = ((squares << 1) & ~column_a) | ((squares >> 1) & ~column_h);
  return beside | (beside | squares) << 8 | (beside | squares) >> 8;
}

/// The squares from `square`, which is left out, to the edge.
constexpr Squares ray(int square, int down, int across) {
  Squares squares = 0;
  for (int row = square / 8 + down, column = square % 8 + across;
       row >= 0 && row < 8 && column >= 0 && column < 8; row += down, column += across) {
    squares |= only(row * 8 + column);
  }
  return squares;
}

template <class Function>
constexpr auto for_each_square(Function value_at) {
  std::array<decltype(value_at(0)), 64> values{};
  for (int square = 0; square < 64; ++square) values[square] = value_at(square);
  return values;
}

inline constexpr std::array<Squares, 4> quadrants = {0x0F0F0F0FU, 0xF0F0F0F0U, 0x0F0F0F0F00000000U,
                                                     0xF0F0F0F000000000U};
inline constexpr auto quadrant_of =
    for_each_square([](int square) { return quadrants[square / 32 * 2 + square % 8 / 4]; });

/// The quadrants that hold an odd number of `empty` squares. Whoever moves first in one can
/// expect to move last in it too.
constexpr Squares odd_quadrants(Squares empty) {
  Squares odd = 0;
  for (const Squares quadrant : quadrants) odd |= quadrant * (count(empty & quadrant) & 1);
  return odd;
}

/// The discs, as the side to move sees them.
struct Board {
  Squares mine;
  Squares theirs;

  constexpr Squares discs() const { return mine | theirs; }
  constexpr Board passed() const { return {theirs, mine}; }
  constexpr Board after(int square, Squares flipped) const {
    return {theirs ^ flipped, mine ^ flipped ^ only(square)};
  }
  bool operator==(const Board&) const = default;
};

/// The part of the large board that a game is played on.
struct Field {
  int side = 8;
  int cells = 64;
  Squares squares = 0;
  Squares corners = 0;

  explicit constexpr Field(int length = 8) : side(length), cells(length * length) {
    for (int cell = 0; cell < cells; ++cell) squares |= only(square_at(cell / side, cell % side));
    for (const int row : {0, side - 1}) {
      corners |= only(square_at(row, 0)) | only(square_at(row, side - 1));
    }
  }

  /// The unused rows or columns on each side.
  constexpr int border() const { return (8 - side) / 2; }
  constexpr int square_at(int row, int column) const { return row * 8 + column + border() * 9; }
  constexpr Squares empty(Board board) const { return squares & ~board.discs(); }
  /// The score of a finished game: empty squares go to the winner.
  constexpr int final_margin(Board board) const {
    const int mine = count(board.mine);
    const int theirs = count(board.theirs);
    return mine > theirs ? cells - 2 * theirs : mine < theirs ? 2 * mine - cells : 0;
  }
};

}  // namespace gamesolve::othello
