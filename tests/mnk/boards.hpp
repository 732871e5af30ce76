#pragma once

#include <string>
#include <vector>

#include "gamesolve/games/mnk/mnk.hpp"

namespace gamesolve::test {

/// Each cell has its place as in a file of just these rows.
inline Setup board(const std::vector<std::string>& rows) {
  Setup setup;
  for (int line = 1; const std::string& row : rows) {
    auto& cells = setup.rows.emplace_back();
    for (int column = 1; const char cell : row) cells.push_back({{cell}, {line, column++}});
    ++line;
  }
  return setup;
}

inline Position mnk_position(const std::vector<std::string>& rows, int k) {
  Setup setup = board(rows);
  setup.options["k"] = {std::to_string(k)};
  return mnk::game().open(setup)->position;
}

inline Position mnk_start(const std::string& size, int k) {
  return *mnk::game().start({{"size", {size}}, {"k", {std::to_string(k)}}});
}

}  // namespace gamesolve::test
