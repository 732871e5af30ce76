// A game of one's own reads what it writes, whatever its cells are.
#include <doctest/doctest.h>

#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/make_game.hpp"
#include "support/minimax.hpp"

namespace gamesolve::detail {
namespace {

using Alphabet = std::vector<std::string>;

/// The players fill the cells in turn, each with any letter of an alphabet.
struct Painting {
  static inline Alphabet alphabet;
  static inline Size size;

  struct State {
    std::array<std::uint8_t, 8> letters{};
    bool second = false;
  };
  using Move = int;  // 4 * cell + letter

  State start() const { return {}; }
  Player turn(const State& state) const { return state.second ? Player::second : Player::first; }
  std::optional<Score> result(const State& state) const {
    return legal_moves(state).empty() ? std::optional(0) : std::nullopt;
  }
  FixedList<Move, 32> legal_moves(const State& state) const {
    FixedList<Move, 32> moves;
    for (int move = 0; move < 4 * size.cells(); ++move) {
      if (state.letters[move / 4] == 0 && move % 4 > 0 && move % 4 < std::ssize(alphabet))
        moves.push_back(move);
    }
    return moves;
  }
  State play(State state, Move move) const {
    state.letters[move / 4] = move % 4;
    state.second = !state.second;
    return state;
  }
  std::uint64_t key(const State& state) const {
    return std::bit_cast<std::uint64_t>(state.letters) << 1 | state.second;
  }
  std::string move_name(const State& /*state*/, Move move) const {
    return 'm' + std::to_string(move);
  }
  Setup write(const State& state) const {
    Setup setup{.rows = std::vector<std::vector<Token>>(size.rows)};
    for (int i = 0; i < size.cells(); ++i)
      setup.rows[i / size.columns].emplace_back(alphabet[state.letters[i]]);
    return setup;
  }
  Result<State> read(const Setup& setup) const {
    if (const auto fits = setup.size(size, size, size); !fits) return fits.error();
    State state{.second = setup.turn == Token("O")};
    for (int i = 0; i < size.cells(); ++i) {
      const std::string& text = setup.rows[i / size.columns][i % size.columns].text;
      const auto letter = std::ranges::find(alphabet, text);
      if (letter == alphabet.end()) return Error{"the reader let through " + text};
      state.letters[i] = letter - alphabet.begin();
    }
    return state;
  }
};

Catalog painting(const Alphabet& alphabet, Size size, const CellInfo& cells = {}) {
  Painting::alphabet = alphabet;
  Painting::size = size;
  return Catalog().add(make_game<Painting>({.name = "painting", .cells = cells}));
}

std::string line_or_error(const Result<SavedGame>& game) {
  return game ? write_line(*game) : game.error().message;
}

void check_round_trips(const Alphabet& alphabet, const CellInfo& cells = {}) {
  for (const Size size : {Size{3, 2}, Size{4, 1}, Size{2, 4}}) {
    const Catalog catalog = painting(alphabet, size, cells);
    const CatalogEntry& entry = *catalog.entries().front();
    Random random(1);
    for (int plies = 0; plies < 18; ++plies) {
      const Position position = test::after_random_moves(*entry.game->start(), plies / 2, random);
      const std::string line = write_line(position, entry.notation);
      const Setup setup = position.setup();
      for (const std::string& text :
           {write_text(setup, entry.info()), write_json(setup, position.info())}) {
        CAPTURE(text);
        REQUIRE(line_or_error(read_saved_game(catalog, text)) == line);
      }
      const std::string back = line_or_error(read_position_line(entry, {line}));
      if (std::ranges::count(alphabet, "/") == 0) {
        REQUIRE(back == line);
      } else if (line.find('/') != std::string::npos) {
        REQUIRE(back.ends_with("use a game file"));
      }
    }
  }
}

TEST_CASE("any character is read back as a cell, whether it is stated or not") {
  for (char symbol = ' '; symbol <= '~'; ++symbol) {
    if (symbol == '.') continue;
    CAPTURE(symbol);
    check_round_trips({".", {symbol}});
    check_round_trips({".", {symbol}}, {.symbols = {'.', symbol}});
  }
}

TEST_CASE("cells that look like frames, labels or other spellings are read back") {
  for (const Alphabet& alphabet : std::vector<Alphabet>{{"+", "-", "|"},
                                                        {"-", "X", "O"},
                                                        {"0", "1", "2"},
                                                        {"0", "1", "10", "3"},
                                                        {".", "X", "12", "-1"},
                                                        {"a", "b", "c", "d"},
                                                        {" ", "x", "X"},
                                                        {"X", ":", "=", "#"},
                                                        {"..", "wK", "red"},
                                                        {"\u00b7", "\u25cf", "\u2502", "\u2500"}}) {
    CAPTURE(alphabet[0] + alphabet[1] + alphabet[2]);
    check_round_trips(alphabet);
  }
}

TEST_CASE("a game is handed no cell that it does not write") {
  const Catalog catalog = painting({".", "B", "W"}, {3, 2});
  const auto read = [&](const std::string& board) {
    return line_or_error(read_saved_game(catalog, "game: painting\n" + board));
  };
  CHECK(read("  a b c\n2 |B . .|\n1 |. W .|") == "B . . / . W . X");
  CHECK(read("B . .\n. X .") == "'X' is not a cell: write one of . B W");
  CHECK(read("B . .\n. - .") == "'-' is not a cell: write one of . B W");
}

TEST_CASE("a game that writes the usual cells keeps their other spellings and its frames") {
  const std::string framed = "game: painting\n+-------+\n| X - - |\n| 0 o _ |\n+-------+";
  CHECK(line_or_error(read_saved_game(painting({".", "X", "O"}, {3, 2}), framed)) == "X../.O. X");
  CHECK(line_or_error(read_saved_game(painting({".", "X", "O", "*"}, {3, 2}), framed)) ==
        "X../.O. X");
  const Catalog signs = painting({".", "+", "-"}, {3, 2}, {.symbols = ".+-"});
  CHECK(line_or_error(read_saved_game(signs, "game: painting\n+---+\n|+-+|\n|---|\n+---+")) ==
        "+-+/--- X");
}

}  // namespace
}  // namespace gamesolve::detail
