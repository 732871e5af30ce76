#include "gamesolve/games/othello/features.hpp"

namespace gamesolve::othello {

Squares widened(const Field& field, Squares squares) {
  constexpr Squares left = quadrants[0] | quadrants[2];
  constexpr Squares top = quadrants[0] | quadrants[1];
  constexpr Squares middle_columns = column_a * 0x18;
  constexpr Squares middle_rows = Squares{0xFFFF} << 24;
  for (int round = 0; round < field.border(); ++round) {
    squares = (squares & left) >> 1 | (squares & ~left) << 1 | (squares & middle_columns);
    squares = (squares & top) >> 8 | (squares & ~top) << 8 | (squares & middle_rows);
  }
  return squares;
}

}  // namespace gamesolve::othello
