#include "gamesolve/games/checkers/checkers.hpp"

#include "gamesolve/games/checkers/hints.hpp"
#include "gamesolve/search/make_game.hpp"

namespace gamesolve::checkers {

Game game() {
  return make_game<Hints>(info());
}

}  // namespace gamesolve::checkers
