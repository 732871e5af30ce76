#pragma once

#include "gamesolve/core/random.hpp"
#include "gamesolve/games/othello/rules.hpp"

namespace gamesolve::test {

/// Discs strewn at random, which meet cases that games seldom do.
inline othello::Board random_board(const othello::Field& field, int empties, Random& random) {
  othello::Squares filled = field.squares;
  while (othello::count(filled) > field.cells - empties) filled &= ~othello::only(random.below(64));
  othello::Squares mine = random.next();
  if (random.below(3) == 0) mine &= random.next() & random.next();
  if (random.below(2) == 0) mine = ~mine;
  return {filled & mine, filled & ~mine};
}

}  // namespace gamesolve::test
