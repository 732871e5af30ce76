#include "gamesolve/games/ultimate/ultimate.hpp"

#include "gamesolve/games/ultimate/rules.hpp"
#include "gamesolve/search/make_game.hpp"

namespace gamesolve::ultimate {

Game game() {
  return make_game<Rules>({.name = "ultimate",
                           .summary = "Ultimate tic-tac-toe: win three small boards in a line",
                           .cells = {.symbols = ".XO*"}});
}

}  // namespace gamesolve::ultimate
