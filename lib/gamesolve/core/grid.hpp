#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <utility>
#include <vector>

#include "gamesolve/core/fixed_list.hpp"

namespace gamesolve {

/// A row counted from 0 at the top.
struct Row {
  int index = 0;
  auto operator<=>(const Row&) const = default;
};

/// A column counted from 0 at the left.
struct Column {
  int index = 0;
  auto operator<=>(const Column&) const = default;
};

struct Cell {
  Row row;
  Column column;
  auto operator<=>(const Cell&) const = default;
};

struct Size {
  int columns = 0;
  int rows = 0;

  constexpr int cells() const { return columns * rows; }
  constexpr bool contains(Cell cell) const {
    return cell.row.index >= 0 && cell.row.index < rows && cell.column.index >= 0 &&
           cell.column.index < columns;
  }
  /// Cells are numbered in reading order.
  constexpr int index_of(Cell cell) const { return cell.row.index * columns + cell.column.index; }
  constexpr Cell cell_at(int index) const {
    return {Row{index / columns}, Column{index % columns}};
  }
  /// The cells that touch `cell` by a side or a corner.
  FixedList<Cell, 8> neighbours(Cell cell) const {
    FixedList<Cell, 8> found;
    for (int down = -1; down <= 1; ++down) {
      for (int across = -1; across <= 1; ++across) {
        const Cell near{Row{cell.row.index + down}, Column{cell.column.index + across}};
        if (near != cell && contains(near)) found.push_back(near);
      }
    }
    return found;
  }
  bool operator==(const Size&) const = default;
};

/// A rectangle of values. No access outside it touches memory.
template <class T>
class Grid {
 public:
  Grid() = default;
  explicit Grid(Size size, const T& value = T{})
      : size_{std::max(size.columns, 0), std::max(size.rows, 0)},
        slots_(static_cast<std::size_t>(size_.cells()), Slot{value}) {}

  template <class Function>
  static Grid generate(Size size, Function value_at) {
    Grid grid(size);
    for (int i = 0; i < grid.size_.cells(); ++i) grid.slots_[i].value = value_at(size.cell_at(i));
    return grid;
  }

  Size size() const { return size_; }
  /// Null outside the grid.
  const T* find(Cell cell) const {
    return size_.contains(cell) ? &slots_[size_.index_of(cell)].value : nullptr;
  }
  /// Throws std::out_of_range outside the grid.
  const T& at(Cell cell) const {
    return slots_.at(size_.contains(cell) ? size_.index_of(cell) : slots_.size()).value;
  }
  /// False, and no change, outside the grid.
  bool set(Cell cell, T value) {
    if (!size_.contains(cell)) return false;
    slots_[size_.index_of(cell)].value = std::move(value);
    return true;
  }
  [[nodiscard]] Grid replaced(Cell cell, T value) const {
    Grid copy = *this;
    copy.set(cell, std::move(value));
    return copy;
  }
  bool operator==(const Grid&) const = default;

 private:
  // Wrapped, because std::vector<bool> has no element to point at.
  struct Slot {
    T value;
    bool operator==(const Slot&) const = default;
  };

  Size size_;
  std::vector<Slot> slots_;
};

}  // namespace gamesolve
