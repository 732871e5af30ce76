#include "gamesolve/formats/game_file/second_player.hpp"

#include <utility>

#include "gamesolve/core/first_player.hpp"

namespace gamesolve::detail {

std::optional<Result<Record>> open_as_begun_by_o(const Game& game, Setup setup) {
  if (setup.rows.empty()) return std::nullopt;
  const std::vector<Token> moves = std::exchange(setup.moves, {});
  if (game.open(setup)) return std::nullopt;
  setup.options.emplace(o_began, "yes");
  if (!game.open(setup)) return std::nullopt;
  setup.moves = moves;
  Result<Record> record = game.open(setup);
  // A slip of one stone looks the same.
  if (record)
    record->warnings.push_back({"the stones show that O began this game", setup.board_place()});
  return record;
}

}  // namespace gamesolve::detail
