#pragma once

#include <algorithm>
#include <string_view>

#include "gamesolve/games/connect4/rules.hpp"
#include "gamesolve/learning/linear_evaluation.hpp"

namespace gamesolve::connect4 {

/// The features of the evaluation, for a board of any size. A side's own rows are those that it
/// gets if every column fills by following up. Each side has a set of these weights for moving last
/// or not, on a board of even height or odd.
struct Terms {
  enum : int {
    threats = 0,                  ///< by their number on own rows and on others
    clear_threats = threats + 9,  ///< the same of those with none of the other side's below
    stacked_threats = clear_threats + 9,
    threat_makers,                 ///< on own rows, then on others
    lines = threat_makers + 2,     ///< upright, level or slanted; with one stone, then with more
    follow_up_lines = lines + 6,   ///< by their number
    stones = follow_up_lines + 4,  ///< by the distance from the side, and on own rows or not
    to_move = stones + 8,
    each_side,
    total = 4 * each_side,
  };
};

struct Evaluation : learning::LinearEvaluation<Terms::total> {
  static constexpr std::string_view format = "connect4 evaluation 1";

  template <class Shape, class Add>
  static int describe(const Board<Shape>& board, const Stones<typename Shape::Bits>& state,
                      Add add) {
    using Bits = typename Shape::Bits;
    const Bits empty = board.layout.cells ^ state.filled;
    const auto describe_side = [&](int sign, Bits stones, Bits threats, Bits perils) {
      const bool moves_last = ((board.area() - state.count) % 2 == 1) == (sign > 0);
      const Bits own_rows = moves_last ? board.layout.top_parity : ~board.layout.top_parity;
      const int first = (2 * int{moves_last} + board.layout.size.rows % 2) * Terms::each_side;
      const auto use = [&](int feature, int number) { add(first + feature, sign * number); };
      const auto by_rows = [&](Bits cells) {
        return 3 * std::min(count(cells & own_rows), 2) + std::min(count(cells & ~own_rows), 2);
      };
      use(Terms::threats + by_rows(threats), 1);
      use(Terms::clear_threats + by_rows(threats & ~board.above(perils)), 1);
      use(Terms::stacked_threats, int{(threats & threats >> 1 & ~board.above(perils)) != 0});
      const Bits makers = board.threat_makers(stones, empty);
      use(Terms::threat_makers, count(makers & own_rows));
      use(Terms::threat_makers + 1, count(makers & ~own_rows));
      const auto open = board.fours(stones | empty);
      const auto begun = open & board.lines_through(stones);
      const auto strong = begun & board.lines_through(makers);
      const auto gained = board.fours(stones | (empty & own_rows));
      int gained_lines = 0;
      for (int direction = 0; direction < 4; ++direction) {
        const int kind = direction == 0 ? 0 : direction == 2 ? 1 : 2;
        use(Terms::lines + kind, count(begun.lane(direction)));
        use(Terms::lines + 3 + kind, count(strong.lane(direction)));
        gained_lines += count((gained & begun).lane(direction));
      }
      use(Terms::follow_up_lines + std::min(gained_lines, 3), 1);
      for (int column = 0; column < board.columns(); ++column) {
        const int inward = std::min({column, board.columns() - 1 - column, 3});
        use(Terms::stones + 2 * inward, count(stones & board.column(column) & own_rows));
        use(Terms::stones + 2 * inward + 1, count(stones & board.column(column) & ~own_rows));
      }
      use(Terms::to_move, int{sign > 0});
    };
    describe_side(1, state.mover, state.threats, state.perils);
    describe_side(-1, state.other(), state.perils, state.threats);
    return (board.area() - state.count) * learning::opening_phase / board.area();
  }

  template <class Shape>
  Score operator()(const Board<Shape>& board, const Stones<typename Shape::Bits>& state) const {
    constexpr Score wins_at_once = 9000;
    if ((state.threats & board.playable(state.filled)) != 0) return wins_at_once;
    return value([&](auto add) { return describe(board, state, add); });
  }
};

const Evaluation& trained_evaluation();

}  // namespace gamesolve::connect4
