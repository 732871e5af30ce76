#include "gamesolve/formats/minesweeper/options.hpp"

#include <algorithm>
#include <limits>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::minesweeper::detail {
namespace {

using namespace gamesolve::detail;

constexpr int most_mines = largest_size.cells();
/// Where only the size is given: as dense as the intermediate level.
constexpr int default_mine_percent = 16;

std::vector<std::string> level_names() {
  std::vector<std::string> names;
  names.reserve(levels.size());
  for (const Level& level : levels) names.emplace_back(level.name);
  return names;
}

/// Which of `words` an option is, or `fallback` without it.
Result<int> read_choice(const Setup& setup, std::string_view option,
                        const std::vector<std::string>& words, int fallback) {
  const Token* token = setup.option(option);
  if (token == nullptr) return fallback;
  std::string word = lowercase(token->text);
  if (word == "true" || word == "false") word = word == "true" ? "yes" : "no";
  const auto found = std::ranges::find(words, word);
  if (found != words.end()) return static_cast<int>(found - words.begin());
  return Error{
      std::string(option) + " must be " + joined(words, " or ") + ", not " + in_quotes(token->text),
      token->place};
}

}  // namespace

const GameInfo& info() {
  static const GameInfo game = {
      .name = "minesweeper",
      .summary = "Uncover every cell that hides no mine",
      .options = {{.name = "level",
                   .help = "beginner, intermediate or expert",
                   .example = "expert",
                   .choices = level_names()},
                  {"size", "Columns x rows", "30x16"},
                  {"mines", "How many mines", "99", true},
                  {.name = "first-click",
                   .help = "safe, or zero to open an area",
                   .example = "zero",
                   .choices = {"safe", "zero"}},
                  {.name = "no-guess",
                   .help = "Deal a board that logic alone can clear",
                   .example = "yes",
                   .is_switch = true},
                  {"seed", "Chooses the board that is dealt", "1"},
                  {"seconds", "The time played so far", "42", true}},
      .cells = {.symbols = "?!*.012345678", .aliases = {{"H", '?'}, {"F", '!'}}},
      .coordinates = Coordinates::rows_from_top};
  return game;
}

Place place_of(const Setup& setup, std::string_view option) {
  const Token* token = setup.option(option);
  return token != nullptr ? token->place : setup.board_place();
}

Result<int> read_seconds(const Setup& setup) {
  return setup.number("seconds", 0, 0, std::numeric_limits<int>::max());
}

Result<Deal> read_options(const Setup& setup, std::uint64_t fallback_seed) {
  if (setup.turn) return Error{"minesweeper has one player, so it has no turn", setup.turn->place};
  const std::vector<std::string> names = level_names();
  const Result<int> named = read_choice(setup, "level", names, 0);
  if (!named) return named.error();
  const Result<Size> size = setup.size(levels[*named].size, {1, 1}, largest_size);
  if (!size) return size.error();
  if (setup.option("level") != nullptr && setup.option("mines") == nullptr &&
      *size != levels[*named].size) {
    return Error{"the " + names[*named] + " level is " + to_string(levels[*named].size) + ", not " +
                     to_string(*size),
                 place_of(setup, "level")};
  }
  const auto level = std::ranges::find(levels, *size, &Level::size);
  const int usual =
      level != levels.end() ? level->mines : size->cells() * default_mine_percent / 100;
  const Result<int> mines = setup.number("mines", usual, 0, most_mines);
  if (!mines) return mines.error();
  const Result<int> zero = read_choice(setup, "first-click", {"safe", "zero"}, 0);
  if (!zero) return zero.error();
  const Result<int> no_guess = read_choice(setup, "no-guess", {"no", "yes"}, 0);
  if (!no_guess) return no_guess.error();
  const Token* seed_text = setup.option("seed");
  const auto seed =
      seed_text != nullptr ? parse_integer<std::uint64_t>(seed_text->text) : fallback_seed;
  if (!seed) {
    return Error{
        "seed must be a whole number from 0 to 2^64 - 1, not " + in_quotes(seed_text->text),
        seed_text->place};
  }
  return Deal{*size, *mines, *zero == 1 ? FirstClick::zero : FirstClick::safe, *no_guess == 1,
              *seed};
}

Error placed_in(const Setup& setup, Error error) {
  const auto [row, column] = error.place;
  const bool on_board = row > 0 && row <= std::ssize(setup.rows);
  error.place = on_board ? setup.rows[row - 1][column - 1].place : place_of(setup, "mines");
  return error;
}

}  // namespace gamesolve::minesweeper::detail
