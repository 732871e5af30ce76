#include "gamesolve/minesweeper/explanation.hpp"

#include <doctest/doctest.h>

#include "gamesolve/minesweeper.hpp"

using namespace gamesolve;
using namespace gamesolve::minesweeper;

TEST_CASE("a safe cell is explained by the numbers that force it, and no others") {
  const auto reasons = [](const char* board, const char* mines, const char* name) {
    const View view = *read_view(board, {{"mines", mines}});
    std::string names;
    for (const Cell cell : numbers_that_clear(view, *parse_cell(name, view.faces.size())))
      names += name_of(cell);
    return names;
  };
  CHECK(reasons("111/???", "1", "c2") == "b1a1");
  CHECK(reasons("121/???", "2", "b2") == "a1b1c1");
  CHECK(reasons("1???", "1", "d1").empty());
}
