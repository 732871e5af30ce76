#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "gamesolve/core/grid.hpp"
#include "gamesolve/games/connect4/rays.hpp"

namespace gamesolve::connect4 {

/// Where the cells of a board lie in a word. The spare bit above each column stops lines and
/// carries from running into the next.
///
///   .  .  .  .
///   3  8 13 18
///   2  7 12 17
///   1  6 11 16
///   0  5 10 15
template <class Word>
struct Layout {
  constexpr explicit Layout(Size board_size) : size(board_size), stride(size.rows + 1) {
    for (int column = 0; column < size.columns; ++column) bottom |= Word{1} << column * stride;
    first_column = (Word{1} << size.rows) - 1;
    cells = bottom * first_column;
    for (int row = size.rows - 1; row >= 0; row -= 2) top_parity |= bottom << row;
    const std::uint64_t across = stride;
    for (std::uint64_t far = 1; far <= steps.size(); ++far) {
      steps[far - 1] = {far, far * (across - 1), far * across, far * (across + 1)};
    }
  }

  Size size;
  int stride;
  Word bottom = 0;
  Word first_column = 0;
  Word cells = 0;
  Word top_parity = 0;                          ///< the top row and every second one below it
  std::array<Steps, 3> steps{};                 ///< over one cell, two and three
  int inverse_stride = (1 << 16) / stride + 1;  ///< since a division is slow
};

/// A layout known at compile time.
template <int Columns, int Rows>
struct FixedShape {
  using Bits = std::uint64_t;
  static constexpr int most_columns = Columns;
  static constexpr int key_bits = Columns * (Rows + 1);
  static constexpr Layout<Bits> layout{Size{Columns, Rows}};

  explicit FixedShape(Size /*size*/) {}
};

/// A layout of at most so many bits, chosen at run time.
template <int KeyBits>
struct AnyShape {
  using Bits = std::conditional_t<KeyBits <= 64, std::uint64_t, Bits128>;
  static constexpr int most_columns = KeyBits / 5;
  static constexpr int key_bits = KeyBits;
  Layout<Bits> layout;

  explicit AnyShape(Size size) : layout(size) {}
};

using StandardShape = FixedShape<7, 6>;

/// Questions about sets of cells.
template <class Shape>
struct Board : Shape {
  using Bits = typename Shape::Bits;
  using Rays = RaysOf<Bits>;
  using Shape::layout;
  using Shape::Shape;

  int columns() const { return layout.size.columns; }
  int area() const { return layout.size.cells(); }
  Bits column(int index) const { return layout.first_column << index * layout.stride; }
  int column_of(Bits cell) const { return lowest_index(cell) * layout.inverse_stride >> 16; }
  Bits bit_of(Cell cell) const {
    return Bits{1} << (cell.column.index * layout.stride + layout.size.rows - 1 - cell.row.index);
  }
  Bits playable(Bits filled) const { return (filled + layout.bottom) & layout.cells; }

  /// Every cell above one of these in its column.
  Bits above(Bits some) const {
    const Bits spare = layout.cells + layout.bottom;
    return (((spare - some) | some) & layout.cells) << 1 & layout.cells;
  }

  /// The lowest of these in each column.
  Bits undermost(Bits some) const { return some & ~above(some); }
  /// The cells that lie so many rows under one of these.
  Bits under(Bits some, int rows) const {
    const int kept = std::max(layout.size.rows - rows, 0);
    return some >> (layout.size.rows - kept) & ((layout.bottom << kept) - layout.bottom);
  }
  /// These, of which no two share a column, and every cell under them.
  Bits up_to(Bits some) const { return (some << 1) - bottoms_of(some); }
  /// The whole of each column that holds one of these.
  Bits columns_of(Bits some) const {
    return (bottoms_of(some) << layout.size.rows) - bottoms_of(some);
  }
  Bits bottoms_of(Bits some) const {
    return (some + layout.cells) >> layout.size.rows & layout.bottom;
  }

  Bits mirrored(Bits bits) const {
    Bits image = 0;
    for (int left = 0; left < columns(); ++left) {
      const Bits lane = bits >> left * layout.stride & (layout.first_column * 2 + 1);
      image |= lane << (columns() - 1 - left) * layout.stride;
    }
    return image;
  }

  /// So many cells along each of the four directions.
  auto along(int cells) const { return Rays::shifts(layout.steps[cells - 1]); }

  /// The line that begins at the lowest of `starts`. Direction 0 is upward and 2 across.
  Bits line(int direction, Bits starts) const {
    const int step = direction == 0 ? 1 : layout.stride + direction - 2;
    const Bits pair = lowest(starts) | lowest(starts) << step;
    return pair | pair << 2 * step;
  }

  /// The first cell of every line of four that lies wholly within `owned`.
  Rays fours(Bits owned) const {
    const Rays cells = Rays::all(owned);
    const Rays pairs = cells & (cells >> along(1));
    return pairs & (pairs >> along(2));
  }
  /// All the cells of such lines.
  Bits cells_of(Rays lines) const {
    const Rays pairs = lines | (lines << along(1));
    return (pairs | (pairs << along(2))).joined();
  }
  /// The first cell of every line that meets `some`, on the board or not.
  Rays lines_through(Bits some) const {
    const Rays cells = Rays::all(some);
    const Rays pairs = cells | (cells >> along(1));
    return pairs | (pairs >> along(2));
  }

  /// The same for the lines that meet two or more.
  Rays lines_through_two(Bits some) const {
    const Rays cells = Rays::all(some);
    const Rays next = cells >> along(1);
    const Rays both = cells & next;
    const Rays either = cells | next;
    return both | (both >> along(2)) | (either & (either >> along(2)));
  }

  /// The lines that are not upright, as plain words.
  static std::array<Bits, 3> slanted(Rays lines) {
    return {lines.lane(1), lines.lane(2), lines.lane(3)};
  }
  static int count_slanted(Rays lines) {
    return count(lines.lane(1)) + count(lines.lane(2)) + count(lines.lane(3));
  }
  int count_through(const std::array<Bits, 3>& lines, Bits cell) const {
    int total = 0;
    for (int i = 0; i < 3; ++i) {
      const int step = layout.stride + i - 1;
      const Bits pair = cell | cell >> step;
      total += count(lines[i] & (pair | pair >> 2 * step));
    }
    return total;
  }

  /// The empty cells of the lines that hold two or more of `stones` and nothing else.
  Bits threat_makers(Bits stones, Bits empty) const {
    return cells_of(lines_through_two(stones) & fours(stones | empty)) & empty;
  }

  /// The cells, empty or not, that would complete a four of `stones`.
  Bits completions(Bits stones) const {
    const Rays own = Rays::all(stones);
    const Rays before = own << along(1);
    const Rays after = own >> along(1);
    const Rays two_before = before & (own << along(2));
    const Rays two_after = after & (own >> along(2));
    return ((two_before & (after | (own << along(3)))) | (two_after & (before | (own >> along(3)))))
               .joined() &
           layout.cells;
  }
};

}  // namespace gamesolve::connect4
