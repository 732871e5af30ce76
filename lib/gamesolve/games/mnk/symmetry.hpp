#pragma once

#include <algorithm>
#include <vector>

#include "gamesolve/core/grid.hpp"
#include "gamesolve/games/mnk/cell_set.hpp"

namespace gamesolve::mnk {

/// The ways to turn or mirror a board onto itself, of which the first changes nothing.
constexpr int symmetry_count(Size size) {
  return size.columns == size.rows ? 8 : 4;
}

constexpr Cell image_of(Cell cell, int symmetry, Size size) {
  if ((symmetry & 1) != 0) cell.column.index = size.columns - 1 - cell.column.index;
  if ((symmetry & 2) != 0) cell.row.index = size.rows - 1 - cell.row.index;
  if ((symmetry & 4) != 0) std::swap(cell.row.index, cell.column.index);
  return cell;
}

template <int Words>
class Symmetries {
 public:
  using Cells = CellSet<Words>;

  explicit Symmetries(Size size) : count_(symmetry_count(size)), images_(size.cells()) {
    for (int cell = 0; cell < size.cells(); ++cell) {
      for (int symmetry = 0; symmetry < count_; ++symmetry) {
        const Cell image = image_of(size.cell_at(cell), symmetry, size);
        images_[cell][symmetry] = Cells::of(size.index_of(image));
      }
    }
  }

  /// The same for all pairs of sets that are images of each other.
  std::array<Cells, 2> least_image(const Cells& first, const Cells& second) const {
    const Images firsts = images_of(first);
    const Images seconds = images_of(second);
    std::array least{first, second};
    for (int symmetry = 1; symmetry < count_; ++symmetry) {
      least = std::min(least, {firsts[symmetry], seconds[symmetry]});
    }
    return least;
  }

 private:
  using Images = std::array<Cells, 8>;

  Images images_of(const Cells& cells) const {
    Images images{};
    for (const int cell : cells) {
      for (std::size_t i = 0; i < images.size(); ++i) images[i] |= images_[cell][i];
    }
    return images;
  }

  int count_;
  std::vector<Images> images_;
};

}  // namespace gamesolve::mnk
