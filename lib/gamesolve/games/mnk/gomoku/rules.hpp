#pragma once

#include <memory>

#include "gamesolve/games/mnk/gomoku/board.hpp"
#include "gamesolve/games/mnk/gomoku/zone_rules.hpp"
#include "gamesolve/games/mnk/rules.hpp"

namespace gamesolve::gomoku {

/// The stones of a state of the m,n,k rules.
template <class Rules>
Mailbox mailbox_of(const Rules& rules, const StateOf<Rules>& state) {
  Mailbox board(rules.size());
  const Player turn = rules.turn(state);
  for (const int cell : state.own) board[point_at(rules.size().cell_at(cell))] = stone_of(turn);
  for (const int cell : state.other)
    board[point_at(rules.size().cell_at(cell))] = stone_of(opponent(turn));
  return board;
}

/// The tournament rules, standard and renju, under which a row may be too long to win. In renju X
/// is Black, and loses if every empty point is forbidden.
class Rules : public mnk::Rules<7> {
  using Freestyle = mnk::Rules<7>;

 public:
  static Result<Rules> create(const Setup& setup);
  Options options() const;
  Rule rule() const { return rule_; }

  MoveList<Freestyle> legal_moves(const State& state) const;
  State play(const State& state, Move move) const;
  Result<Move> parse_move(const State& state, std::string_view text) const;
  Result<State> read(const Setup& setup) const;
  std::unique_ptr<detail::ZoneRules> zone_rules(const State& state) const;

 protected:
  /// Whether a stone on `cell` wins for that side.
  bool completes_line(const Cells& stones, int cell, Player side) const;
  /// For k = 5.
  Board board_of(const State& state, Player attacking) const;
  Point point_of(int cell) const { return point_at(size().cell_at(cell)); }
  Move move_of(Point point) const { return static_cast<Move>(size().index_of(cell_at(point))); }

 private:
  Rules(Size size, int k, Rule rule);

  bool has_fouls(const State& state) const {
    return rule_ == Rule::renju && turn(state) == Player::first;
  }
  bool is_stuck(const State& state) const;
  Cells stones_in_lines(const Cells& stones, Player side) const;

  Rule rule_;
  std::shared_ptr<const std::array<Board, 2>> empty_boards_;  ///< by the attacking Player
};

}  // namespace gamesolve::gomoku
