#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "gamesolve/core/score.hpp"
#include "gamesolve/games/othello/expect.hpp"
#include "gamesolve/games/othello/stability.hpp"

// The last two empty squares, with hardly a branch.
namespace gamesolve::othello {

/// By place in a full line and the mover's discs in it: how many discs a move there turns over.
inline constexpr auto flips_in_line = [] {
  std::array<std::array<std::uint8_t, 256>, 8> counts{};
  for (int place = 0; place < 8; ++place) {
    const Squares east = ray(place, 0, 1);
    const Squares west = ray(place, 0, -1);
    for (Squares mine = 0; mine < 256; ++mine) {
      const Board line{mine, ~mine};
      counts[place][mine] =
          count(portable::flips_rising(line, east) | portable::flips_falling(line, west));
    }
  }
  return counts;
}();

/// How many discs a move on the only empty square turns over. Multiplying gathers a line in a byte.
[[gnu::always_inline]] inline int last_flips(Squares mine, std::size_t square) {
  const std::size_t row = square / 8;
  const std::size_t column = square % 8;
  const auto& by_column = flips_in_line[column];
  return by_column[mine >> row * 8 & 0xFF] +
         by_column[(mine & lines_through[square][2]) * column_a >> 56] +
         by_column[(mine & lines_through[square][3]) * column_a >> 56] +
         flips_in_line[row][(mine >> column & column_a) * 0x0102040810204080U >> 56];
}

/// `test != 0 ? yes : no` for a test that no processor can predict. Compilers would branch on it.
template <class Test, class Value>
[[gnu::always_inline]] inline Value if_any(Test test, Value yes, Value no) {
  return no ^ ((yes ^ no) & -static_cast<Value>(test != 0));
}

/// The score of the side that holds `waiting`, with the other side to play the last square.
[[gnu::always_inline]] inline Score after_last(const Field& field, Squares waiting,
                                               std::size_t square) {
  const Score without_square = score_floor(field, waiting);
  const int lost = last_flips(field.squares ^ waiting, square);
  const int won = last_flips(waiting, square);
  const int takes_square = int{won != 0} | int{without_square >= 0};
  return without_square + 2 * if_any(lost, -lost, won + takes_square);
}

/// A bound from the mover's moves on the empty squares `a` and `b`, or `no_move`.
template <Expect expected>
[[gnu::always_inline]] inline Score best_of_two(const Field& field, Board board, std::size_t a,
                                                std::size_t b, Score target) {
  const Flipper flips(board);
  const Squares by_a = flips(a);
  const Squares by_b = flips(b);
  if ((by_a | by_b) == 0) return no_move;
  const Squares after_a = board.mine | by_a | only(a);
  const Squares after_b = board.mine | by_b | only(b);
  if constexpr (expected == Expect::cut) {
    // What the mover gains if the other side must then pass seldom matters.
    const Squares kept = if_any(by_a, after_a, after_b);
    const Score floor =
        score_floor(field, kept) - 2 * last_flips(field.squares ^ kept, if_any(by_a, b, a));
    if (floor >= target) return floor;
  }
  return std::max(if_any(by_a, after_last(field, after_a, b), no_move),
                  if_any(by_b, after_last(field, after_b, a), no_move));
}

template <Expect expected>
[[gnu::noinline]] Score pass_on_two(const Field& field, Board board, std::size_t a, std::size_t b,
                                    Score target) {
  const Score reply = best_of_two<opposite(expected)>(field, board.passed(), a, b, 1 - target);
  return reply == no_move ? field.final_margin(board) : -reply;
}

template <Expect expected>
[[gnu::always_inline]] inline Score solve_two(const Field& field, Board board, std::size_t a,
                                              std::size_t b, Score target) {
  const Score best = best_of_two<expected>(field, board, a, b, target);
  return best != no_move ? best : pass_on_two<expected>(field, board, a, b, target);
}

}  // namespace gamesolve::othello
