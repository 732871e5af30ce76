#include "gamesolve/games/mnk/gomoku/tournament.hpp"

#include "gamesolve/games/mnk/gomoku/hints.hpp"
#include "gamesolve/search/make_game.hpp"

namespace gamesolve::gomoku {

Result<Record> open_tournament(const Game::Info& info, const Setup& setup) {
  return open_with<Hinted>(info, setup);
}

}  // namespace gamesolve::gomoku
