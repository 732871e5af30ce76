#include "gamesolve/cli/play/games.hpp"

namespace gamesolve::cli {

Result<std::unique_ptr<Playable>> playable_solo(const std::string& game, const Setup& setup,
                                                std::uint64_t seed, const Search& search) {
  if (game == "minesweeper") return playable_minesweeper(setup, seed, search);
  if (game == "minefield") return playable_minefield(setup, seed);
  return usage_error(game + " cannot be played here; `apply` adds moves to its game file");
}

}  // namespace gamesolve::cli
