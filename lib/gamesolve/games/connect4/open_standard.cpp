#include "gamesolve/games/connect4/openers.hpp"
#include "gamesolve/games/connect4/standard_hints.hpp"
#include "gamesolve/search/make_game.hpp"

namespace gamesolve::connect4 {

Result<Record> open_standard(const Game::Info& info, const Setup& setup) {
  return open_with<StandardRules>(info, setup);
}

}  // namespace gamesolve::connect4
