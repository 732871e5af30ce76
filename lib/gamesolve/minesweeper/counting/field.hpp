#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "gamesolve/core/grid.hpp"

namespace gamesolve::minesweeper::detail {

/// A set of a cell's neighbours. The bits are   0 1 2
///                                              3 . 4
///                                              5 6 7
using Round = std::uint8_t;

/// The same set as a 3x3 patch of a board that is 8 bits wide, with the cell itself at bit 9.
constexpr std::uint64_t patch_of(Round round) {
  return (round & 7U) | (round & 8U) << 5 | (round & 16U) << 6 | (round & 0xE0U) << 11;
}

/// A set of the 7x7 cells round a centre, in rows of 8 bits: all that two overlapping numbers see.
using Window = std::uint64_t;
inline constexpr int window_centre = 27;

/// The neighbours of the cell at a bit of a window.
constexpr Window in_window(Round round, int bit) {
  return patch_of(round) << (bit - 9);
}

/// What is known of each cell, and the logic that needs no more than two numbers at a time.
/// Cells are named by an index into a board with a rim, so neighbours need no bounds check.
class Field {
 public:
  enum class Kind : std::uint8_t { unknown, mine, safe, number, rim };

  struct Site {
    Round unknown = 0;
    Round numbers = 0;
    std::int8_t need = 0;  ///< the number shown, if any, less the known mines round it
    Kind kind = Kind::rim;
  };

  Field(Size size, int mines);

  Size size() const { return size_; }
  int stride() const { return size_.columns + 1; }
  /// One past the last index.
  int extent() const { return static_cast<int>(sites_.size()); }
  int index_of(Cell cell) const { return (cell.row.index + 1) * stride() + cell.column.index + 1; }
  Cell cell_at(int index) const {
    return {Row{index / stride() - 1}, Column{index % stride() - 1}};
  }
  const Site& operator[](int cell) const { return sites_[cell]; }
  bool is_unknown(int cell) const { return sites_[cell].kind == Kind::unknown; }
  int unknown_cells() const { return unknown_cells_; }
  int mines_left() const { return mines_left_; }

  int neighbour(int cell, int direction) const { return cell + steps_[direction]; }
  template <class Visit>
  void for_each(int cell, Round round, Visit visit) const {
    for (unsigned rest = round; rest != 0; rest &= rest - 1) {
      visit(neighbour(cell, std::countr_zero(rest)));
    }
  }
  int in_reach(int centre, int bit) const {
    return centre + ((bit >> 3) - 3) * stride() + (bit & 7) - 3;
  }
  template <class Visit>
  void for_each_in(int centre, Window cells, Visit visit) const {
    for (; cells != 0; cells &= cells - 1) visit(in_reach(centre, std::countr_zero(cells)));
  }
  /// `cells` may be the centre and its neighbours.
  Window numbers_touching(int centre, Window cells) const;
  template <class Visit>
  void for_each_unknown(Visit visit) const {
    for (int cell = stride(); cell < extent() - stride(); ++cell) {
      if (is_unknown(cell)) visit(cell);
    }
  }

  void mark_mine(int cell);
  void mark_safe(int cell);
  void show(int cell, int number);
  /// The cells marked safe that the caller has yet to take.
  std::vector<int>& fresh_safe() { return fresh_safe_; }

  /// Marks what one number forces and, until a safe cell turns up, what two force.
  void deduce();
  /// A number that deduce() found impossible to satisfy.
  std::optional<int> contradiction() const { return contradiction_; }
  /// The numbers that touch an unknown cell.
  const std::vector<int>& clues();

  /// Makes an unknown cell a number of no fixed value, or turns it back. Nothing is deduced.
  void toggle_supposed(int cell);

 private:
  void settle(int cell, Kind kind);
  void review(int number);
  void apply_single(int number);
  void apply_pairs(int number);

  Size size_;
  std::array<int, 8> steps_;
  std::vector<Site> sites_;
  int unknown_cells_;
  int mines_left_;
  std::vector<int> clues_;
  std::vector<int> fresh_safe_;
  std::vector<int> singles_due_;
  std::vector<int> pairs_due_;
  std::vector<std::uint8_t> due_;  ///< by cell: which of the two lists hold it
  std::optional<int> contradiction_;
};

}  // namespace gamesolve::minesweeper::detail
