#include "gamesolve/games/hex/hex.hpp"

#include "gamesolve/games/hex/rules.hpp"
#include "gamesolve/search/make_game.hpp"

namespace gamesolve::hex {
namespace {

Result<Record> open(const Game::Info& info, const Setup& setup) {
  const Result<Size> size = size_of(setup);
  if (!size) return size.error();
  if (size->cells() <= 64) return open_with<Rules<std::uint64_t>>(info, setup);
  return open_with<Rules<__uint128_t>>(info, setup);
}

}  // namespace

Game game() {
  return {{.name = "hex",
           .summary = "Join your two sides of a rhombus of hexagons",
           .options = {{"size", "columns x rows, up to 11x11 (the default)", "5x5"}},
           .cells = {.aliases = {{"0-_", '.'}, {"1B", 'X'}, {"2W", 'O'}}},
           .coordinates = coordinates,
           .tiling = Tiling::hexagons},
          open};
}

}  // namespace gamesolve::hex
