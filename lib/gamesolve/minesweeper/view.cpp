#include "gamesolve/minesweeper/view.hpp"

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/picture.hpp"

namespace gamesolve::minesweeper {

std::string name_of(Cell cell) {
  return column_letters(cell.column) + std::to_string(cell.row.index + 1);
}

Result<Cell> parse_cell(std::string_view name, Size size) {
  using namespace gamesolve::detail;
  constexpr std::size_t most_letters = 4;
  std::size_t letters = 0;
  int column = 0;
  for (; letters < std::min(name.size(), most_letters) && is_letter(name[letters]); ++letters) {
    column = column * 26 + to_lower(name[letters]) - 'a' + 1;
  }
  const auto row = parse_integer(name.substr(letters));
  if (letters == 0 || !row || !is_digit(name[letters])) {
    return Error{in_quotes(name) + " is not a cell: write its column and its row, such as c3"};
  }
  const Cell cell{Row{*row - 1}, Column{column - 1}};
  if (size.contains(cell)) return cell;
  return Error{in_quotes(name) + " is off the board, which runs from a1 to " +
               name_of(size.cell_at(size.cells() - 1))};
}

}  // namespace gamesolve::minesweeper
