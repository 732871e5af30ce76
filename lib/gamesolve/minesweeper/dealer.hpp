#pragma once

#include "gamesolve/core/random.hpp"
#include "gamesolve/minesweeper/deal.hpp"

namespace gamesolve::minesweeper::detail {

class Field;

/// Lays mines that are known to fit. Saved games depend on every draw, so none may change.
class Dealer {
 public:
  Dealer(const Deal& deal, Cell first) : deal_(deal), first_(first), random_(scramble(deal.seed)) {}

  Grid<bool> deal();
  Result<Grid<bool>> deal_without_guesses();

 private:
  bool is_spared(Cell cell) const;
  /// Moves some of the mines at which logic stopped.
  void loosen(const Field& field, Grid<bool>& mines);

  Deal deal_;
  Cell first_;
  Random random_;
};

}  // namespace gamesolve::minesweeper::detail
