#include "gamesolve/games/othello/evaluation.hpp"

namespace gamesolve::othello {

int Evaluation::operator()(const Prospect& prospect) const {
  const std::int8_t* stage = weights[stage_of(count(~prospect.board.discs()))].data();
  int sum = 0;
  for_each_term(prospect, [&](std::ptrdiff_t index) { sum += stage[index]; });
  return std::clamp(sum * unit, -64 * 128, 64 * 128);
}

Board widened(const Field& field, Board board) {
  const auto widen = [&](Squares discs) {
    constexpr Squares left = quadrants[0] | quadrants[2];
    constexpr Squares top = quadrants[0] | quadrants[1];
    constexpr Squares middle_columns = column_a * 0x18;
    constexpr Squares middle_rows = Squares{0xFFFF} << 24;
    for (int round = 0; round < field.border(); ++round) {
      discs = (discs & left) >> 1 | (discs & ~left) << 1 | (discs & middle_columns);
      discs = (discs & top) >> 8 | (discs & ~top) << 8 | (discs & middle_rows);
    }
    return discs;
  };
  return {widen(board.mine), widen(board.theirs)};
}

}  // namespace gamesolve::othello
