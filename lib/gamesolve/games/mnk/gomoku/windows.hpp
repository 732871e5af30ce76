#pragma once

#include "gamesolve/games/mnk/gomoku/bitboard.hpp"

// A window is five points in a row. It is open to a side while the other has no stone in it.
namespace gamesolve::gomoku {

/// A set of points with empty rows beyond its last, so that it can be read some rows down.
struct PaddedBitboard {
  Bitboard points;
  std::array<std::uint32_t, 8> padding{};
};

/// The points of one side's open windows.
struct Windows {
  /// Of those with at least three, two and one of its stones.
  std::array<Bitboard, 3> points;
  bool has_four = false;  ///< some window has four or more
};

/// `open` is the board of so many `rows` without the other side's stones. Only the first `Levels`
/// sets are filled.
template <int Levels>
Windows windows_of(const PaddedBitboard& stones, const PaddedBitboard& open, int rows);

/// With every point that is at most two rows and two columns from one of them.
Bitboard surroundings(const Bitboard& points);

}  // namespace gamesolve::gomoku
