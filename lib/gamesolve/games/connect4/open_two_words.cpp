#include "gamesolve/games/connect4/network_hints.hpp"
#include "gamesolve/games/connect4/openers.hpp"
#include "gamesolve/search/make_game.hpp"

namespace gamesolve::connect4 {

Result<Record> open_two_words(const Game::Info& info, const Setup& setup) {
  return open_with<NetworkRules<AnyShape<128>>>(info, setup);
}

}  // namespace gamesolve::connect4
