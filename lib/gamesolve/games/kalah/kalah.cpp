#include "gamesolve/games/kalah/kalah.hpp"

#include "gamesolve/games/kalah/hints.hpp"
#include "gamesolve/search/make_game.hpp"

namespace gamesolve::kalah {
namespace {

Result<Record> open(const Game::Info& info, const Setup& setup) {
  const Result<Variant> variant = Variant::read(setup);
  if (!variant) return variant.error();
  // The same rules must hold the start as well as the position.
  int stones = 2 * variant->pits * variant->stones;
  if (!setup.rows.empty()) {
    const Result<Layout> layout = Layout::read(setup);
    if (!layout) return layout.error();
    stones = std::max(stones, layout->stones_in_pits());
  }
  if (Hinted<SmallRow>::holds(variant->pits, stones)) {
    return open_with<Hinted<SmallRow>>(info, setup);
  }
  return open_with<Hinted<LargeRow>>(info, setup);
}

}  // namespace

Game game() {
  return {
      {.name = "kalah",
       .summary = "Sow stones round the board and bank more than the other side",
       .players = {"south", "north"},
       .options = {{"pits", "pits on each side at the start, 1 to 8 (default 6)", "4", true},
                   {"stones", "stones in each pit at the start (default 4)", "3", true},
                   {.name = "capture",
                    .help =
                        "standard needs stones in the opposite pit (the default); empty does not",
                    .example = "empty",
                    .choices = {"standard", "empty"}}},
       .cells = {.symbols = "", .aliases = {}, .numbers = true},
       .coordinates = Coordinates::none,
       .margin_unit = "stone"},
      open};
}

}  // namespace gamesolve::kalah
