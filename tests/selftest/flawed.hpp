#pragma once

#include <string>

#include "gamesolve/make_game.hpp"

namespace gamesolve::test {

/// The base of games whose option `twist` switches on one mistake, or one sound oddity. That way
/// the search is compiled once for all of a game's mutants.
template <class Rules>
struct Flawed {
  int side = 0;
  std::string twist;

  static Result<Rules> create(const Setup& setup) {
    Rules rules;
    rules.side = *setup.number("side", 3, 1, 9);
    rules.twist = setup.option("twist")->text;
    return rules;
  }
  Options options() const { return {{"side", std::to_string(side)}, {"twist", twist}}; }
  bool is(std::string_view name) const { return twist == name; }

  static Player player(bool second) { return second ? Player::second : Player::first; }
  static bool second_moves(const Setup& setup) { return *stated_turn(setup) == Player::second; }
};

/// X's and O's cells on a square board, a bit for each.
using Stones = std::array<std::uint32_t, 2>;

inline Setup board_of(int side, Stones stones) {
  Setup setup;
  setup.draw({side, side}, [&](Cell cell) {
    const int index = cell.row.index * side + cell.column.index;
    return ".XO"[(stones[0] >> index & 1) + 2 * (stones[1] >> index & 1)];
  });
  return setup;
}

inline Stones stones_of(int side, const Setup& setup) {
  Stones stones{};
  for (int cell = 0; cell < side * side; ++cell) {
    const std::string& text = setup.rows[cell / side][cell % side].text;
    if (text != ".") stones[text == "O"] |= 1U << cell;
  }
  return stones;
}

template <class Rules>
Game flawed_game(const std::string& name, const CellInfo& cells = {}) {
  return make_game<Rules>({.name = name, .options = {{"side"}, {"twist"}}, .cells = cells});
}

Game boxes();
Game hinted_boxes();
Game rows();
Game race();
Game race_without_can_cycle();
Game nim();

}  // namespace gamesolve::test
