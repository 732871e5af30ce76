#include "gamesolve/formats/game_file/second_player.hpp"

#include <utility>

namespace gamesolve::detail {

std::optional<Result<Record>> open_as_begun_by_o(const Game& game, Setup setup) {
  if (setup.rows.empty()) return std::nullopt;
  const auto exchange = [](Token& side) {
    if (side.text == "X" || side.text == "O") side.text = side.text == "X" ? "O" : "X";
  };
  const std::vector<Token> moves = std::exchange(setup.moves, {});
  if (game.open(setup)) return std::nullopt;
  for (std::vector<Token>& row : setup.rows) {
    for (Token& cell : row) exchange(cell);
  }
  if (setup.turn) exchange(*setup.turn);
  if (!game.open(setup)) return std::nullopt;
  setup.moves = moves;
  Result<Record> record = game.open(setup);
  if (record) {
    record->warnings.push_back(
        {"O began this game, so X and O are exchanged in all that is shown", setup.board_place()});
  }
  return record;
}

}  // namespace gamesolve::detail
