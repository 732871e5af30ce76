#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gamesolve/minesweeper/counting/counter.hpp"

namespace gamesolve::minesweeper::detail {

/// A hidden layout, and the field of a player who uncovers every cell that is certainly safe.
class Playout {
 public:
  Playout(Size size, int mines) : blank_(size, mines), field_(blank_) {}

  /// Covers the board and hides these mines under it.
  void restart(const Grid<bool>& mines);
  /// Puts the mines that are still unknown in these cells instead.
  void move_mines(std::span<const int> cells);

  Field& field() { return field_; }
  bool has_mine(int cell) const { return hidden_[cell] >= mine; }
  bool won() const { return field_.unknown_cells() == field_.mines_left(); }

  /// False if the cell holds a mine.
  bool uncover(int cell);
  /// Goes on as far as one or two numbers at a time allow.
  void follow_numbers();
  /// Goes on until the game is won or a guess is needed; `counter` then holds the chances.
  void follow_counts(Counter& counter);

 private:
  static constexpr int mine = 16;

  void add_mines(int cell, int count);

  Field blank_;
  Field field_;
  std::vector<std::int8_t> hidden_;  ///< by cell: the mines round it, plus `mine` if it is one
};

}  // namespace gamesolve::minesweeper::detail
