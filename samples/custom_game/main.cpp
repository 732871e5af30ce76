// Domineering on 4x4: X lays dominoes upright, O lays them flat, and whoever cannot has lost.
// With no arguments this solves the start; with any, it is the whole gamesolve command line.

#include <bit>
#include <gamesolve/command_line.hpp>
#include <gamesolve/make_game.hpp>
#include <iostream>

using namespace gamesolve;

struct Domineering {
  static constexpr Size size{4, 4};

  struct State {
    std::uint16_t x = 0;  // a bit for each cell, in reading order
    std::uint16_t o = 0;
  };
  using Move = int;  // the upper or left cell of the domino

  State start() const { return {}; }

  Player turn(State state) const {
    return std::popcount(state.x) == std::popcount(state.o) ? Player::first : Player::second;
  }

  FixedList<Move, 12> legal_moves(State state) const {
    const bool upright = turn(state) == Player::first;
    FixedList<Move, 12> moves;
    for (int cell = 0; cell < size.cells(); ++cell) {
      const bool fits = upright ? cell < 12 : cell % 4 < 3;
      if (fits && (domino(upright, cell) & (state.x | state.o)) == 0) moves.push_back(cell);
    }
    return moves;
  }

  State play(State state, Move cell) const {
    const bool upright = turn(state) == Player::first;
    (upright ? state.x : state.o) |= domino(upright, cell);
    return state;
  }

  std::optional<Score> result(State state) const {
    return legal_moves(state).empty() ? std::optional(-1) : std::nullopt;
  }

  std::uint64_t key(State state) const { return std::uint64_t{state.x} << 16 | state.o; }

  std::string move_name(State /*state*/, Move cell) const {
    return {static_cast<char>('a' + cell % 4), static_cast<char>('4' - cell / 4)};
  }

  Setup write(State state) const {
    Setup setup;
    setup.draw(size, [&](Cell cell) {
      const int bit = 1 << size.index_of(cell);
      return (state.x & bit) != 0 ? 'X' : (state.o & bit) != 0 ? 'O' : '.';
    });
    return setup;
  }

  Result<State> read(const Setup& setup) const {
    if (const auto fits = setup.size(size, size, size); !fits) return fits.error();
    State state;
    for (int cell = 0; cell < size.cells(); ++cell) {
      const std::string& text = setup.rows[cell / 4][cell % 4].text;
      if (text != ".") (text == "X" ? state.x : state.o) |= 1 << cell;
    }
    const int lead = std::popcount(state.x) - std::popcount(state.o);
    if (lead != 0 && lead != 2) return Error{"the sides must take turns", setup.board_place()};
    return state;
  }

  static int domino(bool upright, int cell) { return (upright ? 0b10001 : 0b11) << cell; }
};

int main(int argc, char** argv) {
  const Game game = make_game<Domineering>({.name = "domineering", .summary = "Lay dominoes"});
  if (argc > 1) return run(Catalog().add(game), argc, argv);

  const Result<Solution> solution = Solver().solve(*game.start());
  std::cout << game.info().player_name(*solution->winner) << " wins in " << *solution->plies
            << " plies, starting at " << *solution->best_move << '\n';
}
