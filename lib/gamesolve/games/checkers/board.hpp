#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "gamesolve/core/fixed_list.hpp"
#include "gamesolve/core/grid.hpp"
#include "gamesolve/core/score.hpp"

namespace gamesolve::checkers {

/// A set of squares. A bit is skipped after every two rows, so that a step is the same shift
/// everywhere, and a step off the side lands on no square.
///
///       square numbers             bits
///     .  1 .  2 .  3 .  4     .  0 .  1 .  2 .  3     Black starts here and moves down
///     5  . 6  . 7  . 8  .     4  . 5  . 6  . 7  .  8
///     .  9 . 10 . 11 . 12     .  9 . 10 . 11 . 12
///     ...                     ...
///    29 . 30 . 31 . 32  .    31 . 32 . 33 . 34  .     White starts here and moves up
using Squares = std::uint64_t;

inline constexpr int square_count = 32;
inline constexpr int last_bit = 34;
inline constexpr int most_pieces = 12;

constexpr Squares only(int bit) {
  return Squares{1} << bit;
}
inline constexpr Squares all_squares = (only(last_bit + 1) - 1) & ~(only(8) | only(17) | only(26));
inline constexpr Squares top_row = 0xF;
inline constexpr Squares bottom_row = top_row << 31;

/// Squares are numbered from 1 to 32.
constexpr int bit_of(int number) {
  return number - 1 + (number - 1) / 8;
}
constexpr int number_of(int bit) {
  return bit + 1 - bit / 9;
}
constexpr Cell cell_of(int number) {
  const int row = (number - 1) / 4;
  return {Row{row}, Column{(number - 1) % 4 * 2 + 1 - row % 2}};
}
/// 0 for a light square.
constexpr int number_at(Cell cell) {
  const bool dark = (cell.row.index + cell.column.index) % 2 == 1;
  return dark ? cell.row.index * 4 + cell.column.index / 2 + 1 : 0;
}

/// What a step adds to a bit: down and left, down and right, up and right, up and left.
inline constexpr std::array<int, 4> steps = {4, 5, -4, -5};

constexpr Squares shifted(Squares set, int step) {
  return step > 0 ? set << step : set >> -step;
}

struct Board {
  Squares ours = 0;  ///< the pieces of the side to move
  Squares theirs = 0;
  Squares kings = 0;
  Player turn = Player::first;  ///< Black is first

  constexpr Squares empty() const { return all_squares & ~(ours | theirs); }
  /// Our pieces that may move in the direction of a step.
  constexpr Squares movers(int step) const {
    return (step > 0) == (turn == Player::first) ? ours : ours & kings;
  }
  /// Those that have an empty square there.
  constexpr Squares steppers(int step) const { return movers(step) & shifted(empty(), -step); }
  constexpr Squares jumpers() const {
    Squares found = 0;
    for (const int step : steps) {
      found |= movers(step) & shifted(theirs & shifted(empty(), -step), -step);
    }
    return found;
  }
  constexpr Squares crowning_row() const { return turn == Player::first ? bottom_row : top_row; }
  constexpr Squares pieces_of(Player player) const { return player == turn ? ours : theirs; }
  bool operator==(const Board&) const = default;
};

struct Move {
  Squares captured;
  std::uint32_t turns;  ///< two bits for each jump, an index into `steps`; the last jump lowest
  std::uint8_t from;    ///< a bit
  std::uint8_t to;

  bool operator==(const Move&) const = default;
};

/// Twelve kings have at most 48 steps. Jumps keep a piece to one of four lattices of eight
/// squares, and a test shows that no lattice has more than 17 captures.
using Moves = FixedList<Move, 4 * 17>;

constexpr Move step_from(int from, int step) {
  return {0, 0, static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(from + step)};
}

/// The board after a legal move.
constexpr Board play(const Board& board, const Move& move) {
  const Squares from = only(move.from);
  const Squares to = only(move.to);
  const Squares crown = (board.kings & from) != 0 ? to : to & board.crowning_row();
  return {board.theirs & ~move.captured, (board.ours & ~from) | to,
          (board.kings & ~from & ~move.captured) | crown, opponent(board.turn)};
}

/// Calls `visit` with each way to finish a capture that has come as far as `move.to`. A man that
/// reaches the far row has no jump left, so crowning ends the move.
template <class Visit>
void finish_capture(const Board& board, const Move& move, Visit& visit) {
  const Squares at = only(move.to);
  const Squares prey = board.theirs & ~move.captured;
  const Squares landings = board.empty() | only(move.from);
  unsigned ways = 0;
  for (unsigned way = 0; way < steps.size(); ++way) {
    const bool may_face = (board.movers(steps[way]) & only(move.from)) != 0;
    const bool may_jump = (shifted(shifted(at, steps[way]) & prey, steps[way]) & landings) != 0;
    ways |= static_cast<unsigned>(may_face && may_jump) << way;
  }
  if (ways == 0) visit(move);
  for (; ways != 0; ways &= ways - 1) {
    const int way = std::countr_zero(ways);
    finish_capture(board,
                   {move.captured | only(move.to + steps[way]), move.turns << 2 | way, move.from,
                    static_cast<std::uint8_t>(move.to + 2 * steps[way])},
                   visit);
  }
}

/// Calls `visit` with each capture. False if there is none.
template <class Visit>
bool for_each_capture(const Board& board, Visit visit) {
  const Squares jumpers = board.jumpers();
  for (Squares rest = jumpers; rest != 0; rest &= rest - 1) {
    finish_capture(board, step_from(std::countr_zero(rest), 0), visit);
  }
  return jumpers != 0;
}

inline Moves legal_moves(const Board& board) {
  Moves moves;
  if (for_each_capture(board, [&](const Move& move) { moves.push_back(move); })) return moves;
  for (const int step : steps) {
    for (Squares rest = board.steppers(step); rest != 0; rest &= rest - 1) {
      moves.push_back(step_from(std::countr_zero(rest), step));
    }
  }
  return moves;
}

constexpr bool has_move(const Board& board) {
  Squares found = 0;
  for (const int step : steps) found |= board.steppers(step);
  return found != 0 || board.jumpers() != 0;
}

}  // namespace gamesolve::checkers
