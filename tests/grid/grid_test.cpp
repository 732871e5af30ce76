#include "gamesolve/core/grid.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <set>
#include <stdexcept>

using namespace gamesolve;

namespace {

Size any_size(int least) {
  return {*rc::gen::inRange(least, 13), *rc::gen::inRange(least, 13)};
}

Cell any_cell_of(Size size) {
  return size.cell_at(*rc::gen::resize(100, rc::gen::inRange(0, size.cells())));
}

int label_of(Cell cell) {
  return 100 * cell.row.index + cell.column.index;
}

}  // namespace

static_assert(!std::is_convertible_v<Row, Column> && !std::is_convertible_v<int, Row>);

TEST_CASE("what is replaced is read back, and nothing else changes") {
  CHECK(rc::check([](int value) {
    const Size size = any_size(1);
    const Cell place = any_cell_of(size);
    const auto before = Grid<int>::generate(size, label_of);
    const Grid<int> after = before.replaced(place, value);
    for (int i = 0; i < size.cells(); ++i) {
      const Cell cell = size.cell_at(i);
      RC_ASSERT(before.at(cell) == label_of(cell));
      RC_ASSERT(after.at(cell) == (cell == place ? value : label_of(cell)));
    }
  }));
}

TEST_CASE("generate agrees with its function") {
  CHECK(rc::check([] {
    const Size size = any_size(0);
    const auto grid = Grid<int>::generate(size, label_of);
    RC_ASSERT(grid.size().cells() == size.cells());
    for (int row = 0; row < size.rows; ++row) {
      for (int column = 0; column < size.columns; ++column) {
        RC_ASSERT(grid.at({Row{row}, Column{column}}) == 100 * row + column);
      }
    }
  }));
}

TEST_CASE("a cell of a grid of at least 2x2 has 3 to 8 neighbours: those that touch it") {
  CHECK(rc::check([] {
    const Size size = any_size(2);
    const Cell cell = any_cell_of(size);
    const auto neighbours = size.neighbours(cell);
    RC_ASSERT(neighbours.size() >= 3 && neighbours.size() <= 8);
    const std::multiset<Cell> listed(neighbours.begin(), neighbours.end());
    for (int i = 0; i < size.cells(); ++i) {
      const Cell other = size.cell_at(i);
      const int distance = std::max(std::abs(other.row.index - cell.row.index),
                                    std::abs(other.column.index - cell.column.index));
      RC_ASSERT(listed.count(other) == (distance == 1 ? 1U : 0U));
    }
    for (const Cell near : neighbours) RC_ASSERT(size.contains(near));
  }));
}

TEST_CASE("no access outside a grid reads or changes it") {
  CHECK(rc::check([](bool across, bool before) {
    const Size size = any_size(1);
    Cell cell = any_cell_of(size);
    const int beyond = *rc::gen::inRange(0, 20);
    (across ? cell.column.index : cell.row.index) =
        before ? -1 - beyond : (across ? size.columns : size.rows) + beyond;
    Grid<bool> grid(size);
    RC_ASSERT(grid.find(cell) == nullptr);
    RC_ASSERT_THROWS_AS(grid.at(cell), std::out_of_range);
    RC_ASSERT(!grid.set(cell, true));
    RC_ASSERT(bool{grid.replaced(cell, true) == Grid<bool>(size)});
  }));
}
