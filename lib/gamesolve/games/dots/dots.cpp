#include "gamesolve/games/dots/dots.hpp"

#include "gamesolve/games/dots/hints.hpp"
#include "gamesolve/search/make_game.hpp"

namespace gamesolve::dots {

Game game() {
  return make_game<Hinted>(
      {.name = "dots",
       .summary = "Dots and boxes: draw edges, and close more boxes than the other side",
       .options = {{"size", "columns x rows of boxes, with up to 64 edges (default 3x3)", "2x3"}},
       .cells = {.symbols = ".XO+-|", .aliases = {{"A", 'X'}, {"B", 'O'}}},
       .margin_unit = "box",
       .tiling = Tiling::lattice});
}

}  // namespace gamesolve::dots
