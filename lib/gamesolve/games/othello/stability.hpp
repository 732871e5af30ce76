#pragma once

#include <array>
#include <bit>

#include "gamesolve/games/othello/flips.hpp"

namespace gamesolve::othello {

/// From each square: its row, its column and its two diagonals.
alignas(32) inline constexpr auto lines_through = for_each_square([](int square) {
  std::array<Squares, 4> lines{};
  for (int i = 0; i < 4; ++i)
    lines[i] = rising_rays[square][i] | only(square) | falling_rays[square][i];
  return lines;
});

/// Finds discs that can never be turned over.
///
/// A disc turns along a line only if a square of that line is played and its neighbours on the line
/// either turn with it or have the other colour. So it is safe along a line that is full, or on
/// which it touches the border or a stable disc of its own colour, and stable if safe along all
/// four.
class Stability {
 public:
  Stability(const Field& field, Board board) {
    constexpr Squares sides = column_a | column_h;
    const ByLine squares = ByLine{} + field.squares;
    ByLine open{};
    for (Squares left = field.empty(board); left != 0; left &= left - 1)
      open |= lines(first_of(left));
    safe_ = ~(open & squares << steps & squares >> steps) | ByLine{sides, 0, sides, sides};
  }

  /// After a move on `square`, which leaves `empty`.
  [[gnu::always_inline]] Stability after(unsigned square, Squares empty) const {
    const ByLine crossing = lines(square);
    return Stability(safe_ | (crossing & std::bit_cast<ByLine>((crossing & empty) == 0)));
  }

  /// Some stable ones among the `discs` of one colour, found in so many steps from those that are
  /// `known`, which may be of either colour.
  template <int rounds>
  [[gnu::always_inline]] Squares spread(Squares discs, Squares known) const {
    ByLine stable = ByLine{} + (known & discs);
    for (int round = 0; round < rounds; ++round) {
      // A shift that wraps round lands on a side, which is safe along that line anyway.
      stable = (safe_ | stable << steps | stable >> steps) & discs;
      stable &= __builtin_shufflevector(stable, stable, 1, 0, 3, 2);
      stable &= __builtin_shufflevector(stable, stable, 2, 3, 0, 1);
    }
    return stable[0];
  }

  /// All that spread() can reach.
  Squares among(Squares discs) const {
    for (Squares stable = 0;;) {
      const Squares grown = spread<2>(discs, stable);
      if (grown == stable) return stable;
      stable = grown;
    }
  }

  /// The squares that are safe along one of lines_through, whatever their neighbours.
  Squares safe_along(int line) const { return safe_[line]; }

 private:
  using ByLine = Squares __attribute__((vector_size(32)));
  static constexpr ByLine steps{1, 8, 9, 7};

  explicit Stability(ByLine safe) : safe_(safe) {}

  static ByLine lines(unsigned square) { return std::bit_cast<ByLine>(lines_through[square]); }

  ByLine safe_;
};

/// The score of a side that ends with nothing but `kept`.
constexpr int score_floor(const Field& field, Squares kept) {
  return 2 * count(kept) - field.cells;
}

}  // namespace gamesolve::othello
