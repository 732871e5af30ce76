#pragma once

#include <algorithm>

#include "gamesolve/games/mnk/lines.hpp"

namespace gamesolve::mnk {

/// The Erdős–Selfridge potential: a line weighs 2^-gaps, and a cell as much as its lines.
template <int Words>
struct Potential {
  using Cells = CellSet<Words>;
  /// The weight of a completed line.
  static constexpr int one = 1 << 20;

  static int weight_of(const Cells& gaps) { return one >> gaps.size(); }

  /// Central cells weigh a little more. That breaks ties, and only makes a proof harder to pass.
  Potential(const Lines<Words>& board, const LineList<Words>& lines) : weights(board.centrality()) {
    for (const Cells& gaps : lines) add(gaps, weight_of(gaps));
  }

  void add(const Cells& gaps, int weight) {
    total += weight;
    cells |= gaps;
    for (const int cell : gaps) weights[cell] += weight;
  }

  /// Of a set that is not empty.
  int heaviest(const Cells& among) const {
    int best = among.first();
    for (const int cell : among) best = weights[cell] > weights[best] ? cell : best;
    return best;
  }

  /// A defender who takes the heaviest cell removes at least what the attacker then adds. So a
  /// total under one on the defender's move stays under one, and no line is ever completed.
  bool defender_moves_and_holds() const { return total < one; }
  bool attacker_moves_and_fails() const { return total + std::ranges::max(weights) < one; }

  int total = 0;
  Cells cells;
  std::array<int, 64 * Words> weights;
};

}  // namespace gamesolve::mnk
