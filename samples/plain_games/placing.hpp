#pragma once

#include "board.hpp"

// Games in which a move fills or takes away cells.
namespace plain {

/// X lays dominoes upright, O lays them flat, and whoever cannot has lost.
struct Domineering : WithStones<Domineering> {
  static constexpr Size usual_size{6, 6};
  using Move = int;

  static State start() { return {}; }
  Bits places(const State& state) const {
    const Bits empty = ~state.taken() & (bit(size.cells()) - 1);
    return state.side == 0 ? empty & empty >> size.columns : empty & (empty & ~column(0)) >> 1;
  }
  FixedList<Move, 56> legal_moves(const State& state) const {
    FixedList<Move, 56> moves;
    for (Bits left = places(state); left != 0; left &= left - 1)
      moves.push_back(std::countr_zero(left));
    return moves;
  }
  State play(State state, Move cell) const {
    state.stones[state.side] |= bit(cell) | bit(cell + (state.side == 0 ? size.columns : 1));
    state.side ^= 1;
    return state;
  }
  std::optional<Score> result(const State& state) const {
    return places(state) == 0 ? std::optional(-1) : std::nullopt;
  }
  std::string move_name(const State& /*state*/, Move cell) const { return square(cell); }
};

/// X joins the top to the bottom, and O the left to the right.
struct Hex : WithStones<Hex> {
  static constexpr Size usual_size{4, 4};
  using Move = int;

  static State start() { return {}; }
  FixedList<Move, 63> legal_moves(const State& state) const {
    FixedList<Move, 63> moves;
    for (int cell = 0; cell < size.cells(); ++cell) {
      if ((state.taken() & bit(cell)) == 0) moves.push_back(cell);
    }
    return moves;
  }
  static State play(State state, Move cell) {
    state.stones[state.side] |= bit(cell);
    state.side ^= 1;
    return state;
  }
  std::optional<Score> result(const State& state) const {
    const Bits stones = state.stones[1 - state.side];
    const Bits left = column(0);
    const Bits right = left << (size.columns - 1);
    Bits group = stones & (state.side == 1 ? row(0) : left);
    for (Bits before = 0; group != before;) {
      before = group;
      const Bits east = (group & ~right) << 1;
      const Bits west = (group & ~left) >> 1;
      group |=
          stones & (east | west | (group | west) << size.columns | (group | east) >> size.columns);
    }
    const Bits goal = state.side == 1 ? row(size.rows - 1) : right;
    return (group & goal) != 0 ? std::optional(-1) : std::nullopt;
  }
  std::string move_name(const State& /*state*/, Move cell) const { return square(cell); }
};

/// Connect Four on an array of letters.
struct FourInARow : OnGrid<FourInARow> {
  static constexpr Size usual_size{6, 5};
  static constexpr Size largest_size{7, 6};
  struct State {
    std::array<char, 42> cells{};
    bool won = false;
    std::uint8_t side = 0;
  };
  using Move = int;

  static State start() { return {}; }
  FixedList<Move, 7> legal_moves(const State& state) const {
    FixedList<Move, 7> moves;
    for (int column = 0; column < size.columns; ++column) {
      if (state.cells[column] == 0) moves.push_back(column);
    }
    return moves;
  }
  bool in_four(const State& state, int cell) const {
    const int row = cell / size.columns;
    const int column = cell % size.columns;
    const auto run = [&](int down, int across) {
      for (int length = 1;; ++length) {
        const Cell next{Row{row + length * down}, Column{column + length * across}};
        if (!size.contains(next) || state.cells[size.index_of(next)] != state.cells[cell])
          return length - 1;
      }
    };
    const auto line = [&](int down, int across) { return run(down, across) + run(-down, -across); };
    return line(0, 1) >= 3 || line(1, 0) >= 3 || line(1, 1) >= 3 || line(1, -1) >= 3;
  }
  State play(State state, Move column) const {
    int cell = size.cells() - size.columns + column;
    while (state.cells[cell] != 0) cell -= size.columns;
    put(state, cell, state.side == 0 ? 'X' : 'O');
    state.side ^= 1;
    return state;
  }
  std::optional<Score> result(const State& state) const {
    if (state.won) return -1;
    return legal_moves(state).empty() ? std::optional(0) : std::nullopt;
  }
  Bits key(const State& state) const {
    Bits key = 0;
    for (int column = 0; column < size.columns; ++column) {
      Bits stack = 1;
      for (int cell = column; cell < size.cells(); cell += size.columns) {
        if (state.cells[cell] != 0) stack = 2 * stack + (state.cells[cell] == 'X' ? 1 : 0);
      }
      key = key << 7 | stack;
    }
    return 2 * key + state.side;
  }
  static std::string move_name(const State& /*state*/, Move column) {
    return std::to_string(column + 1);
  }
  static char symbol(const State& state, int cell) {
    return state.cells[cell] == 0 ? '.' : state.cells[cell];
  }
  void put(State& state, int cell, char symbol) const {
    if (symbol == '.') return;
    state.cells[cell] = symbol;
    state.won = state.won || in_four(state, cell);
  }
};

/// A bite takes a square and all below it and to its right. The top left one is poisoned.
struct Chomp : OnGrid<Chomp> {
  static constexpr Size usual_size{10, 8};
  static constexpr Size largest_size{16, 16};
  struct State {
    std::array<std::uint8_t, 16> lengths{};
    int side = 0;
  };
  using Move = int;

  State start() const {
    State state;
    for (int row = 0; row < size.rows; ++row) state.lengths[row] = size.columns;
    return state;
  }
  FixedList<Move, 256> legal_moves(const State& state) const {
    FixedList<Move, 256> moves;
    for (int row = 0; row < size.rows; ++row) {
      for (int column = row == 0 ? 1 : 0; column < state.lengths[row]; ++column)
        moves.push_back(row * size.columns + column);
    }
    return moves;
  }
  State play(State state, Move cell) const {
    for (int row = cell / size.columns; row < size.rows; ++row)
      state.lengths[row] = std::min<int>(state.lengths[row], cell % size.columns);
    state.side ^= 1;
    return state;
  }
  static std::optional<Score> result(const State& state) {
    return state.lengths[0] <= 1 && state.lengths[1] == 0 ? std::optional(-1) : std::nullopt;
  }
  Bits key(const State& state) const {
    Bits outline = 0;
    for (int row = 0; row < size.rows; ++row) outline |= bit(state.lengths[row] + size.rows - row);
    return outline | state.side;
  }
  std::string move_name(const State& /*state*/, Move cell) const { return square(cell); }
  char symbol(const State& state, int cell) const {
    return cell % size.columns < state.lengths[cell / size.columns] ? 'X' : '.';
  }
  void put(State& state, int cell, char symbol) const {
    if (symbol != '.') ++state.lengths[cell / size.columns];
  }
};

/// Dots and boxes. Its size counts dots, edges and boxes alike, so 3x3 boxes are 7x7.
struct Boxes : WithStones<Boxes> {
  static constexpr Scoring scoring = Scoring::margin;
  static constexpr Size usual_size{7, 7};
  using Move = int;

  // Edges are the odd cells, and count as X's stones.
  static constexpr Bits edges = 0xAAAAAAAAAAAAAAAAU;

  static State start() { return {}; }
  Bits open(const State& state) const { return edges & ~state.taken() & (bit(size.cells()) - 1); }
  FixedList<Move, 31> legal_moves(const State& state) const {
    FixedList<Move, 31> moves;
    for (Bits left = open(state); left != 0; left &= left - 1)
      moves.push_back(std::countr_zero(left));
    return moves;
  }
  State play(State state, Move edge) const {
    state.stones[0] |= bit(edge);
    const Bits drawn = state.stones[0] & edges;
    Bits closed = drawn << 1 & drawn >> 1 & drawn << size.columns & drawn >> size.columns;
    Bits boxes = 0;
    for (int i = 1; i < size.rows; i += 2) boxes |= row(i);
    closed &= boxes & ~state.taken();
    state.stones[state.side] |= closed;
    if (closed == 0) state.side ^= 1;
    return state;
  }
  std::optional<Score> result(const State& state) const {
    if (open(state) != 0) return std::nullopt;
    return std::popcount(state.stones[state.side] & ~edges) -
           std::popcount(state.stones[1 - state.side] & ~edges);
  }
  std::string move_name(const State& /*state*/, Move edge) const { return square(edge); }
};

/// Othello with no network, no bounds and no order.
struct Reversi : WithStones<Reversi> {
  static constexpr Scoring scoring = Scoring::margin;
  static constexpr Size usual_size{6, 4};
  using Move = int;
  static constexpr Move pass = 63;

  State start() const {
    const int first = (size.rows / 2 - 1) * size.columns + size.columns / 2 - 1;
    return {
        {bit(first + 1) | bit(first + size.columns), bit(first) | bit(first + size.columns + 1)}};
  }
  /// Calls `use` with a function that shifts cells one step, for each direction.
  void each_way(const auto& use) const {
    const Bits left = column(0);
    const Bits right = left << (size.columns - 1);
    const std::array<std::pair<int, Bits>, 4> ways = {
        {{1, right}, {size.columns - 1, left}, {size.columns, 0}, {size.columns + 1, right}}};
    for (const auto& way : ways) {
      use([&](Bits cells) { return (cells & ~way.second) << way.first; });
      use([&](Bits cells) { return cells >> way.first & ~way.second; });
    }
  }
  static Bits run_from(Bits cells, Bits theirs, const auto& shift) {
    Bits run = 0;
    for (Bits end = shift(cells) & theirs; end != 0; end = shift(end) & theirs) run |= end;
    return run;
  }
  Bits places(const State& state, int side) const {
    Bits found = 0;
    each_way([&](const auto& shift) {
      found |= shift(run_from(state.stones[side], state.stones[1 - side], shift));
    });
    return found & ~state.taken() & (bit(size.cells()) - 1);
  }
  FixedList<Move, 32> legal_moves(const State& state) const {
    FixedList<Move, 32> moves;
    for (Bits left = places(state, state.side); left != 0; left &= left - 1)
      moves.push_back(std::countr_zero(left));
    if (moves.empty()) moves.push_back(pass);
    return moves;
  }
  State play(State state, Move cell) const {
    Bits& ours = state.stones[state.side];
    Bits& theirs = state.stones[state.side ^= 1];
    if (cell == pass) return state;
    each_way([&](const auto& shift) {
      const Bits run = run_from(bit(cell), theirs, shift);
      if ((shift(run) & ours) == 0) return;
      ours |= run;
      theirs &= ~run;
    });
    ours |= bit(cell);
    return state;
  }
  std::optional<Score> result(const State& state) const {
    if (places(state, state.side) != 0 || places(state, 1 - state.side) != 0) return std::nullopt;
    return std::popcount(state.stones[state.side]) - std::popcount(state.stones[1 - state.side]);
  }
  std::string move_name(const State& /*state*/, Move cell) const {
    return cell == pass ? "pass" : square(cell);
  }
};

}  // namespace plain
