#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/minefield/solo_game.hpp"
#include "gamesolve/minefield/deal.hpp"

namespace gamesolve::minefield {
namespace {

using detail::counted;
using detail::in_quotes;

constexpr Size chessboard{8, 8};
constexpr Size largest{1000, 1000};
constexpr int default_lives = 3;
constexpr int squares_per_mine = 4;

Result<std::optional<Cell>> read_square(const Setup& setup, std::string_view key, Size size) {
  const Token* token = setup.option(key);
  if (token == nullptr) return std::optional<Cell>{};
  const std::optional<Cell> square = parse_square(token->text, size);
  if (square && size.contains(*square)) return square;
  return Error{std::string(key) + " must be a square from A1 to " +
                   square_name({Row{0}, Column{size.columns - 1}}, size) + ", not " +
                   in_quotes(token->text),
               token->place};
}

Result<Field> read_empty_field(const Setup& setup) {
  const Result<Size> size = setup.size(chessboard, {1, 1}, largest);
  if (!size) return size.error();
  // No lives left is a lost game, which a board can record but a deal cannot be.
  const int fewest_lives = setup.rows.empty() ? 1 : 0;
  const Result<int> lives = setup.number("lives", default_lives, fewest_lives, largest.cells());
  if (!lives) return lives.error();
  const auto start = read_square(setup, "at", *size);
  if (!start) return start.error();
  const auto goal = read_square(setup, "goal", *size);
  if (!goal) return goal.error();
  return Field{Grid<bool>(*size), start->value_or(Cell{Row{size->rows - 1}, Column{0}}), *goal,
               *lives};
}

Result<Field> dealt(const Setup& setup, const Field& empty) {
  const Size size = empty.mines.size();
  const int most = most_mines(empty);
  const Result<int> mines =
      setup.number("mines", std::min(size.cells() / squares_per_mine, most), 0, largest.cells());
  if (!mines) return mines.error();
  if (*mines > most) {
    return Error{"a " + to_string(size) + " board that can be won with " +
                     counted(empty.lives, "life", "lives") + " holds at most " +
                     counted(most, "mine") + ", not " + std::to_string(*mines),
                 setup.option("mines")->place};
  }
  const Token* given = setup.option("seed");
  const auto seed = detail::parse_integer<std::uint64_t>(given != nullptr ? given->text : "1");
  if (!seed) {
    return Error{"seed must be a whole number that is not negative, not " + in_quotes(given->text),
                 given->place};
  }
  return deal(empty, *mines, *seed);
}

Result<Field> drawn(const Setup& setup, Field field) {
  field.mines = Grid<bool>::generate(field.mines.size(), [&](Cell square) {
    return setup.rows[square.row.index][square.column.index].text == "*";
  });
  const int count = field.mine_count();
  const Result<int> stated = setup.number("mines", count, 0, largest.cells());
  if (!stated) return stated.error();
  if (*stated == count) return field;
  return Error{
      "mines is " + std::to_string(*stated) + ", but the board has " + counted(count, "mine"),
      setup.option("mines")->place};
}

}  // namespace

Result<Walk> resume(const Setup& setup) {
  if (setup.turn) return Error{"minefield has one player, and so no turn", setup.turn->place};
  const Result<Field> empty = read_empty_field(setup);
  if (!empty) return empty.error();
  Result<Field> field = setup.rows.empty() ? dealt(setup, *empty) : drawn(setup, *empty);
  if (!field) return field.error();

  Walk walk(*std::move(field));
  for (const Token& move : setup.moves) {
    const std::optional<Direction> direction = parse_direction(move.text);
    if (!direction) {
      return Error{in_quotes(move.text) + " is not a move: write up, down, left or right",
                   move.place};
    }
    if (walk.status() != Status::active) {
      return Error{"the game is over before " + in_quotes(move.text), move.place};
    }
    walk = std::move(walk).after(*direction);
  }
  return walk;
}

Setup setup_of(const Walk& walk) {
  const Field& field = walk.field();
  Setup setup{.game = "minefield"};
  setup.options["lives"] = {std::to_string(field.lives)};
  setup.options["at"] = {square_name(field.start, walk.size())};
  if (field.goal) setup.options["goal"] = {square_name(*field.goal, walk.size())};
  setup.draw(walk.size(), [&](Cell square) { return field.mines.at(square) ? '*' : '.'; });
  for (const Stride stride : walk.history()) {
    setup.moves.push_back({std::string(name_of(stride.direction))});
  }
  return setup;
}

}  // namespace gamesolve::minefield
