#include "gamesolve/games/othello/othello.hpp"

#include "gamesolve/games/othello/foresight.hpp"
#include "gamesolve/search/make_game.hpp"

namespace gamesolve::othello {

Game game() {
  return make_game<ForesightedRules>({
      .name = "othello",
      .summary = "Trap discs to turn them over; the side with more at the end wins",
      .options = {{"size", "the board: 8x8, 6x6 or 4x4", "6x6"}},
      .cells = {.aliases = {{"0-_", '.'}, {"1*Bb", 'X'}, {"2Ww", 'O'}}},
      .coordinates = Coordinates::rows_from_top,
      .margin_unit = "disc",
  });
}

}  // namespace gamesolve::othello
