#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <gamesolve/make_game.hpp>
#include <string>

namespace plain {

using namespace gamesolve;
using Bits = std::uint64_t;

constexpr Bits bit(int index) {
  return Bits{1} << index;
}

/// The size, the turn and the files of a game on a grid. `Rules` gives symbol() and put().
template <class Rules>
struct OnGrid {
  Size size;

  static Result<Rules> create(const Setup& setup) {
    const Result<Size> size = setup.size(Rules::usual_size, {2, 2}, Rules::largest_size);
    if (!size) return size.error();
    Rules rules;
    rules.size = *size;
    return rules;
  }
  Options options() const { return {{"size", to_string(size)}}; }
  Player turn(const auto& state) const { return static_cast<Player>(state.side); }

  Setup write(const auto& state) const {
    Setup setup;
    setup.draw(size, [&](Cell cell) { return rules().symbol(state, size.index_of(cell)); });
    return setup;
  }
  template <class R = Rules>
  Result<typename R::State> read(const Setup& setup) const {
    typename R::State state{};
    for (int i = 0; i < size.cells(); ++i)
      rules().put(state, i, setup.rows[i / size.columns][i % size.columns].text[0]);
    const auto side = stated_turn(setup);
    if (!side) return side.error();
    state.side = *side == Player::second;
    return state;
  }

  std::string square(int index) const {
    return static_cast<char>('a' + index % size.columns) +
           std::to_string(size.rows - index / size.columns);
  }
  /// The cell one step away, or -1.
  int beside(int index, int down, int across) const {
    const Cell cell{Row{index / size.columns + down}, Column{index % size.columns + across}};
    return size.contains(cell) ? size.index_of(cell) : -1;
  }

 private:
  const Rules& rules() const { return static_cast<const Rules&>(*this); }
};

/// A game whose state is a set of stones for each side, on up to 63 cells.
template <class Rules>
struct WithStones : OnGrid<Rules> {
  static constexpr Size largest_size{9, 7};

  struct State {
    std::array<Bits, 2> stones{};
    int side = 0;

    Bits taken() const { return stones[0] | stones[1]; }
  };

  static std::array<Bits, 2> key(const State& state) {
    return {state.stones[0], state.stones[1] << 1 | state.side};
  }
  static char symbol(const State& state, int cell) {
    return (state.stones[0] & bit(cell)) != 0 ? 'X' : (state.taken() & bit(cell)) != 0 ? 'O' : '.';
  }
  static void put(State& state, int cell, char symbol) {
    if (symbol != '.') state.stones[symbol == 'O' ? 1 : 0] |= bit(cell);
  }
  Bits column(int index) const {
    Bits cells = 0;
    for (int row = 0; row < this->size.rows; ++row) cells |= bit(row * this->size.columns + index);
    return cells;
  }
  Bits row(int index) const { return (bit(this->size.columns) - 1) << index * this->size.columns; }
};

}  // namespace plain
