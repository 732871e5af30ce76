#pragma once

#include <array>
#include <cstdlib>

#include "gamesolve/games/connect4/rules.hpp"
#include "gamesolve/search/hints.hpp"

// The cheap move order, for every size: a weighted sum of counts.
namespace gamesolve::connect4 {

inline constexpr int feature_count = 20;
/// For a side that only has to hold, then for one that has to win.
using FeatureWeights = std::array<std::array<int, feature_count>, 2>;

/// As apps/train/connect4_features prints them.
inline constexpr FeatureWeights trained_weights{{
    {133, 129, 76, 34, -87, 13, 11, 315, 150, 46, -22, 10, 32, -29, 23, -40, 25, -2, 13, -3},
    {181, 221, 42, 25, 5, -37, 14, 270, 102, 6, -15, 73, -10, -14, -9, -18, 2, 3, 21, -4},
}};

template <class Shape, class Nodes>
void order_by_features(const Board<Shape>& board, const Stones<typename Shape::Bits>& state,
                       const std::array<int, feature_count>& weights, Nodes& children) {
  using Bits = typename Shape::Bits;
  const Bits empty = board.layout.cells ^ state.filled;
  const Bits playable = board.playable(state.filled);
  // If the board fills by following up, these go to the mover.
  const Bits own_rows =
      (board.area() - state.count) % 2 != 0 ? board.layout.top_parity : ~board.layout.top_parity;
  const Bits own_makers = board.threat_makers(state.mover, empty);
  const Bits their_makers = board.threat_makers(state.other(), empty);
  const auto own_lines = board.slanted(board.fours(state.mover | empty));
  const auto their_lines = board.slanted(board.fours(state.other() | empty));
  const auto their_likely =
      board.slanted(board.fours(state.other() | playable | (empty & ~own_rows)));

  for (auto& child : children) {
    const auto& next = child.state;
    const bool same_side = child.step.same_side;
    const Bits cell = playable & board.column(child.move);
    const Bits all_own = same_side ? next.threats : next.perils;
    const Bits all_theirs = same_side ? next.perils : next.threats;
    const Bits own = all_own & ~board.above(all_theirs);
    const Bits theirs = all_theirs & ~board.above(all_own);
    const Bits next_playable = board.playable(next.filled);
    const int forced = next.count - state.count - 1;
    const std::array<int, feature_count> features{count(own),
                                                  count(own & next_playable << 1),
                                                  (own & own_rows) != 0,
                                                  count(board.above(own & own_rows)),
                                                  count(theirs),
                                                  count(theirs & next_playable << 1),
                                                  (theirs & ~own_rows) != 0,
                                                  same_side,
                                                  forced > 0 && !same_side,
                                                  forced,
                                                  std::abs(2 * child.move + 1 - board.columns()),
                                                  (cell & board.layout.top_parity) != 0,
                                                  (cell & their_makers) != 0,
                                                  (cell << 1 & their_makers) != 0,
                                                  (cell << 1 & own_makers) != 0,
                                                  count(next_playable),
                                                  board.count_through(their_lines, cell),
                                                  board.count_through(their_likely, cell),
                                                  board.count_through(own_lines, cell),
                                                  count(board.above(cell))};
    int priority = 0;
#pragma GCC unroll 32
    for (int i = 0; i < feature_count; ++i) priority += weights[i] * features[i];
    child.priority = priority;
  }
}

}  // namespace gamesolve::connect4
