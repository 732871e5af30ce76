#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/rules.hpp"
#include "gamesolve/games/othello/board.hpp"
#include "gamesolve/games/othello/flips.hpp"

namespace gamesolve::othello {

/// Othello on a board of 4x4, 6x6 or 8x8. X is Black and moves first.
class Rules {
 public:
  struct State {
    Board board;
    Squares legal;  ///< where the mover can play; kept because every use of a state asks
    Player turn;
    /// A guess of the move order, that no move here reaches the target. It is no part of the key.
    bool hopeless = false;
  };
  /// A square of the large board, or `pass`.
  using Move = std::uint8_t;
  /// A board that no game reaches can have more moves than the 33 that play can lead to.
  using Moves = FixedList<Move, 62>;

  static constexpr Move pass = 64;
  static constexpr Scoring scoring = Scoring::margin;

  explicit Rules(Field field = Field()) : field_(field) {}
  static Result<Rules> create(const Setup& setup);
  Options options() const;
  const Field& field() const { return field_; }

  State start() const;
  State state_of(Board board, Player turn) const {
    return {board, moves(board) & field_.squares, turn};
  }
  Player turn(const State& state) const { return state.turn; }

  std::optional<Score> result(const State& state) const {
    if (state.legal != 0 || play(state, pass).legal != 0) return std::nullopt;
    return field_.final_margin(state.board);
  }

  Moves legal_moves(const State& state) const {
    Moves list;
    for (Squares left = state.legal; left != 0; left &= left - 1) list.push_back(first_of(left));
    if (list.empty()) list.push_back(pass);
    return list;
  }

  State play(const State& state, Move move) const {
    const Board& board = state.board;
    return state_of(move == pass ? board.passed() : board.after(move, Flipper(board)(move)),
                    opponent(state.turn));
  }

  std::array<std::uint64_t, 3> key(const State& state) const {
    return {state.board.mine, state.board.theirs, static_cast<std::uint64_t>(state.turn)};
  }

  std::string move_name(const State& state, Move move) const;
  Result<Move> parse_move(const State& state, std::string_view text) const;
  std::vector<Cell> move_cells(const State& state, Move move) const;

  Result<State> read(const Setup& setup, std::vector<Error>& warnings) const;
  Setup write(const State& state) const;

 private:
  Size size() const { return {field_.side, field_.side}; }
  int square_of(Cell cell) const { return field_.square_at(cell.row.index, cell.column.index); }
  Cell cell_of(int square) const {
    return {Row{square / 8 - field_.border()}, Column{square % 8 - field_.border()}};
  }
  std::optional<Player> evident_turn(Board x_to_move) const;

  Field field_;
};

/// Whether `text` is one of the ways to write a pass.
bool names_pass(std::string_view text);

}  // namespace gamesolve::othello
