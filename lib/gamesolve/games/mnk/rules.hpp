#pragma once

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/rules.hpp"
#include "gamesolve/games/mnk/cell_set.hpp"
#include "gamesolve/games/placement.hpp"

namespace gamesolve::mnk {

/// The ways that a line can run, as steps down and across.
inline constexpr std::array<std::array<int, 2>, 4> directions = {{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};

/// The players take turns to put a stone on any empty cell, and `k` or more in a row win.
/// Boards have at most 64 * `Words` cells.
template <int Words>
class Rules {
 public:
  using Cells = CellSet<Words>;
  using Move = std::int16_t;  ///< a cell, numbered in reading order

  struct State {
    Cells own;    ///< the stones of the side to move
    Cells other;  ///< those of the side that just moved
    bool lost = false;
  };

  Rules(Size size, int k) : size_(size), k_(k) {
    for (int cell = 0; cell < size.cells(); ++cell) board_ |= Cells::of(cell);
  }

  Size size() const { return size_; }
  int k() const { return k_; }
  Cells empty_cells(const State& state) const { return board_ - state.own - state.other; }

  State start() const { return {}; }

  Player turn(const State& state) const {
    return state.own.size() == state.other.size() ? Player::first : Player::second;
  }

  std::optional<Score> result(const State& state) const {
    if (state.lost) return -1;
    if (empty_cells(state).empty()) return 0;
    return std::nullopt;
  }

  FixedList<Move, 64 * Words> legal_moves(const State& state) const {
    FixedList<Move, 64 * Words> moves;
    for (const int cell : empty_cells(state)) moves.push_back(static_cast<Move>(cell));
    return moves;
  }

  State play(const State& state, Move move) const {
    return {state.other, state.own.with(move), completes_line(state.own, move)};
  }

  std::array<std::uint64_t, 2 * Words> key(const State& state) const {
    return std::bit_cast<std::array<std::uint64_t, 2 * Words>>(std::array{state.own, state.other});
  }

  std::string move_name(const State&, Move move) const {
    return detail::cell_name(size_.cell_at(move), size_, Coordinates::rows_from_bottom);
  }

  /// Optional: it gives better reasons than matching the names would.
  Result<Move> parse_move(const State& state, std::string_view text) const {
    const Result<Cell> cell = detail::parse_cell(text, size_, Coordinates::rows_from_bottom);
    if (!cell) return cell.error();
    const auto move = static_cast<Move>(size_.index_of(*cell));
    if (!empty_cells(state).has(move)) return Error{move_name(state, move) + " is already taken"};
    return move;
  }

  Setup write(const State& state) const {
    const bool x_to_move = turn(state) == Player::first;
    Setup setup;
    setup.draw(size_, [&](Cell cell) {
      if (empty_cells(state).has(size_.index_of(cell))) return '.';
      return state.own.has(size_.index_of(cell)) == x_to_move ? 'X' : 'O';
    });
    return setup;
  }

  Result<State> read(const Setup& setup) const {
    if (const auto size = setup.size(size_, size_, size_); !size) return size.error();
    const auto token_at = [&](int cell) -> const Token& {
      return setup.rows[cell / size_.columns][cell % size_.columns];
    };
    Cells x;
    Cells o;
    for (const int cell : board_) {
      if (token_at(cell).text != ".") (token_at(cell).text == "X" ? x : o) |= Cells::of(cell);
    }

    const Result<Player> side = detail::turn_by_stones(setup, x.size(), o.size());
    if (!side) return side.error();
    State state = *side == Player::first ? State{x, o} : State{o, x};
    const std::string mover = detail::x_or_o(*side);

    const Cells winning = stones_in_lines(state.other);
    state.lost = !winning.empty();
    if (const Cells early = stones_in_lines(state.own); !early.empty()) {
      return Error{state.lost ? "both sides have a winning line"
                              : mover + " has a winning line, but a move was made after it",
                   token_at(early.first()).place};
    }
    // The last move ended the game, so one stone must be part of every winning line.
    for (const int last : winning) {
      if (stones_in_lines(state.other.without(last)).empty()) return state;
    }
    if (!state.lost) return state;
    return Error{"no one move completes all these winning lines, so play went on after the end",
                 token_at(winning.first()).place};
  }

 protected:
  /// The length of the row of `stones` that one on `cell` would stand in.
  int run(const Cells& stones, int cell, const std::array<int, 2>& direction) const {
    const auto [down, across] = direction;
    int length = 1;
    for (const int sign : {1, -1}) {
      for (Cell next = size_.cell_at(cell);; ++length) {
        next = {Row{next.row.index + sign * down}, Column{next.column.index + sign * across}};
        if (!size_.contains(next) || !stones.has(size_.index_of(next))) break;
      }
    }
    return length;
  }

 private:
  /// Whether `stones` and a stone on `cell` make a line through it.
  bool completes_line(const Cells& stones, int cell) const {
    for (const auto& direction : directions) {
      if (run(stones, cell, direction) >= k_) return true;
    }
    return false;
  }

  Cells stones_in_lines(const Cells& stones) const {
    Cells found;
    for (const int cell : stones) {
      if (completes_line(stones, cell)) found |= Cells::of(cell);
    }
    return found;
  }

  Size size_;
  int k_;
  Cells board_;
};

}  // namespace gamesolve::mnk
