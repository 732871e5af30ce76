#pragma once

#include "gamesolve/games/mnk/lines.hpp"

namespace gamesolve::mnk {

/// A cell serves in place of another if it lies on all the other's lines: a strategy that takes
/// the lesser works as well with the two exchanged.
template <int Words>
class Dominance {
 public:
  using Cells = CellSet<Words>;

  explicit Dominance(const LineList<Words>& lines) {
    for (const Cells& gaps : lines) cells_ |= gaps;
    for (const int cell : cells_) substitutes_[cell] = cells_.without(cell);
    for (const Cells& gaps : lines) {
      for (const int cell : gaps) substitutes_[cell] &= gaps;
    }
  }

  /// Enough cells that every other has a substitute among them.
  Cells best_cells() const {
    Cells best = cells_;
    for (const int cell : cells_) {
      if (!(substitutes_[cell] & best).empty()) best = best.without(cell);
    }
    return best;
  }

 private:
  Cells cells_;
  std::array<Cells, 64 * Words> substitutes_;
};

}  // namespace gamesolve::mnk
