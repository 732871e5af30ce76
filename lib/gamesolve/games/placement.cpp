#include "gamesolve/games/placement.hpp"

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/rules.hpp"

namespace gamesolve::detail {

std::string cell_name(Cell cell, Size size, Coordinates coordinates) {
  const bool from_top = coordinates == Coordinates::rows_from_top;
  return column_letters(cell.column) +
         std::to_string(from_top ? cell.row.index + 1 : size.rows - cell.row.index);
}

Result<Cell> parse_cell(std::string_view text, Size size, Coordinates coordinates) {
  const int number = text.empty() ? 0 : std::max(parse_integer(text.substr(1)).value_or(0), 0);
  const Cell cell{Row{coordinates == Coordinates::rows_from_top ? number - 1 : size.rows - number},
                  Column{text.empty() ? 0 : to_lower(text[0]) - 'a'}};
  if (size.contains(cell)) return cell;
  return Error{in_quotes(text) + " is not a cell: they run from a1 to " +
               column_letters(Column{size.columns - 1}) + std::to_string(size.rows)};
}

Result<Player> turn_by_stones(const Setup& setup, int x_stones, int o_stones) {
  const std::string counts =
      "X has " + counted(x_stones, "stone") + " and O has " + std::to_string(o_stones);
  if (x_stones != o_stones && x_stones != o_stones + 1) {
    return Error{counts + ", but X moves first and must have as many as O or one more",
                 setup.board_place()};
  }
  const Player turn = x_stones == o_stones ? Player::first : Player::second;
  const auto stated = stated_turn(setup);
  if (!stated) return stated.error();
  if (*stated && **stated != turn)
    return Error{counts + ", so it is " + x_or_o(turn) + "'s turn", setup.turn->place};
  return turn;
}

}  // namespace gamesolve::detail
