#include "gamesolve/formats/minesweeper/read_view.hpp"

#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/minesweeper/game_file.hpp"

namespace gamesolve::minesweeper {

Result<View> read_view(std::string_view text, const Options& options) {
  static const Catalog catalog = Catalog().add(solo_game());
  const auto game = gamesolve::detail::read_saved_game(
      catalog, text, {.game = catalog.entries().front(), .options = options});
  if (!game) return game.error();
  Result<detail::Contents> contents = detail::read_contents(game->setup());
  if (!contents) return contents.error();
  return std::move(contents->view);
}

}  // namespace gamesolve::minesweeper
