#include "gamesolve/formats/batch/cell_columns.hpp"

#include <algorithm>
#include <numeric>

#include "gamesolve/core/ascii.hpp"

namespace gamesolve::detail {
namespace {

using Kind = JsonValue::Kind;
using Names = std::vector<std::string>;

/// Fewer columns than this are never taken for a board.
constexpr std::size_t least_cells = 9;

/// Only for games whose cells are empty or hold one of two kinds of piece.
std::optional<Size> board_size(const CatalogEntry& game, const Options& options) {
  const CellInfo& cells = game.info_for_reading().cells;
  if (game.solo || cells.numbers || !cells.words.empty() || cells.symbols.size() != 3)
    return std::nullopt;
  const Result<SavedGame> start = read_position_line(game, {"start"}, options);
  if (!start) return std::nullopt;
  const Setup setup = start->record->position.setup();
  if (setup.rows.empty()) return std::nullopt;
  return Size{static_cast<int>(setup.rows.front().size()), static_cast<int>(setup.rows.size())};
}

/// How data sets spell the empty cell and the two players.
std::optional<char> symbol_of(std::string_view text) {
  if (text.ends_with(".0")) text.remove_suffix(2);
  if (text.empty() || text == "b" || text == "0" || text == "." || text == "-") return '.';
  if (text == "x" || text == "X" || text == "1") return 'X';
  if (text == "o" || text == "O" || text == "2" || text == "-1") return 'O';
  return std::nullopt;
}

std::vector<std::size_t> by_coordinates(const Names& names, Size size, Coordinates coordinates) {
  std::vector<std::size_t> columns;
  for (int row = 0; row < size.rows; ++row) {
    const int number = coordinates == Coordinates::rows_from_top ? row + 1 : size.rows - row;
    for (int column = 0; column < size.columns; ++column) {
      const std::string name = static_cast<char>('a' + column) + std::to_string(number);
      const auto found = std::ranges::find(names, name);
      if (found == names.end()) return {};
      columns.push_back(found - names.begin());
    }
  }
  return columns;
}

/// The length of the run of names from `first` that count up from 0 or 1 after one stem.
std::size_t numbered_run(const Names& names, std::size_t first) {
  const auto stem_length = [](const std::string& name) {
    return name.find_last_not_of("0123456789") + 1;
  };
  const std::string stem = names[first].substr(0, stem_length(names[first]));
  const std::optional<int> start = parse_integer(names[first].substr(stem.size()));
  if (!start || *start > 1) return 0;
  int length = 0;
  for (std::size_t column = first; column < names.size(); ++column, ++length) {
    const std::string& name = names[column];
    if (!name.starts_with(stem) || parse_integer(name.substr(stem.size())) != *start + length)
      break;
  }
  return length;
}

bool begins_named_squares(const Names& names, std::size_t first) {
  const auto is = [&](std::size_t offset, std::string_view initials, std::string_view words) {
    return names[first + offset] == initials || names[first + offset].starts_with(words);
  };
  return is(0, "tl", "top-left") && is(2, "tr", "top-right") && is(8, "br", "bottom-right");
}

}  // namespace

std::optional<CellColumns> find_cell_columns(const Names& names, const CatalogEntry& game,
                                             const Options& options) {
  const auto size = names.size() < least_cells ? std::nullopt : board_size(game, options);
  if (!size) return std::nullopt;
  const Coordinates coordinates = game.info().coordinates;
  const auto count = static_cast<std::size_t>(size->cells());
  CellColumns cells{static_cast<std::size_t>(size->columns),
                    by_coordinates(names, *size, coordinates)};
  if (!cells.columns.empty()) return cells;
  for (std::size_t first = 0; first + count <= names.size(); ++first) {
    const std::size_t run = numbered_run(names, first);
    // A data frame that was read without a header numbers the class too.
    const bool is_numbered = run == count || run == count + 1;
    if (!is_numbered && !(count == least_cells && begins_named_squares(names, first))) continue;
    cells.columns.resize(count);
    std::iota(cells.columns.begin(), cells.columns.end(), first);
    cells.may_be_stacked = coordinates == Coordinates::column_numbers;
    return cells;
  }
  return std::nullopt;
}

Names implied_cell_titles(const Names& fields, const CatalogEntry& game, const Options& options) {
  const auto size = fields.size() < least_cells ? std::nullopt : board_size(game, options);
  if (!size) return {};
  const auto count = static_cast<std::size_t>(size->cells());
  std::size_t filled = fields.size();
  while (filled > count && fields[filled - 1].empty()) --filled;
  if (filled != count && filled != count + 1) return {};
  // Before lettered cells, a 0 or a 1 is the number of the row.
  if (parse_integer(fields[0]) && !fields[1].empty() && is_letter(fields[1][0])) return {};
  Names titles;
  for (std::size_t cell = 0; cell < count; ++cell) {
    if (!symbol_of(fields[cell])) return {};
    titles.push_back("cell_" + std::to_string(cell + 1));
  }
  if (filled > count) titles.emplace_back("class");
  return titles;
}

Result<JsonValue> board_of(const CellColumns& cells, const std::vector<JsonValue>& values) {
  const auto is_blank = [&](std::size_t column) { return values[column].text == "b"; };
  const bool is_stacked = cells.may_be_stacked && std::ranges::any_of(cells.columns, is_blank);
  const std::size_t height = cells.columns.size() / cells.width;
  JsonValue board{.kind = Kind::array, .place = values[cells.columns.front()].place};
  for (std::size_t row = 0; row < height; ++row) {
    JsonValue line{.kind = Kind::array, .place = board.place};
    for (std::size_t column = 0; column < cells.width; ++column) {
      const std::size_t index =
          is_stacked ? column * height + height - 1 - row : row * cells.width + column;
      JsonValue& cell = line.items.emplace_back(values[cells.columns[index]]);
      if (cell.kind == Kind::null) {
        return Error{"this row ends before its board of " +
                         counted(std::ssize(cells.columns), "cell") + " does",
                     cell.place};
      }
      cell.kind = Kind::string;
      if (const std::optional<char> symbol = symbol_of(cell.text)) cell.text.assign(1, *symbol);
    }
    board.items.push_back(std::move(line));
  }
  return board;
}

}  // namespace gamesolve::detail
