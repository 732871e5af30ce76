#pragma once

#include "board.hpp"

// Games in which a move takes a piece from one cell to another.
namespace plain {

template <class Rules>
struct WithPieces : WithStones<Rules> {
  using State = typename WithStones<Rules>::State;
  struct Move {
    std::int8_t from;
    std::int8_t to;  ///< -1 is off the board
  };

  static Move move(int from, int to) {
    return {static_cast<std::int8_t>(from), static_cast<std::int8_t>(to)};
  }
  static State play(State state, Move move) {
    const Bits to = move.to < 0 ? 0 : bit(move.to);
    state.stones[state.side] ^= bit(move.from) | to;
    state.side ^= 1;
    state.stones[state.side] &= ~to;
    return state;
  }
  std::string move_name(const State& /*state*/, Move move) const {
    return this->square(move.from) + "-" + (move.to < 0 ? "off" : this->square(move.to));
  }
};

/// Pawns step forward, straight or aslant, and take aslant. The first to the far row wins.
struct Breakthrough : WithPieces<Breakthrough> {
  static constexpr Size usual_size{4, 5};

  State start() const { return {{row(size.rows - 1) | row(size.rows - 2), row(0) | row(1)}}; }
  FixedList<Move, 54> legal_moves(const State& state) const {
    FixedList<Move, 54> moves;
    for (Bits left = state.stones[state.side]; left != 0; left &= left - 1) {
      const int from = std::countr_zero(left);
      for (const int across : {-1, 0, 1}) {
        const int to = beside(from, state.side == 0 ? -1 : 1, across);
        const Bits blocked = across == 0 ? state.taken() : state.stones[state.side];
        if (to >= 0 && (blocked & bit(to)) == 0) moves.push_back(move(from, to));
      }
    }
    return moves;
  }
  std::optional<Score> result(const State& state) const {
    const bool over = (state.stones[0] & row(0)) != 0 || state.stones[state.side] == 0 ||
                      (state.stones[1] & row(size.rows - 1)) != 0;
    return over ? std::optional(-1) : std::nullopt;
  }
};

/// A stone takes the place of an enemy beside it. Whoever cannot move has lost.
struct Clobber : WithPieces<Clobber> {
  static constexpr Size usual_size{5, 4};

  State start() const {
    State state;
    for (int i = 0; i < size.cells(); ++i)
      state.stones[(i / size.columns + i % size.columns) % 2] |= bit(i);
    return state;
  }
  FixedList<Move, 110> legal_moves(const State& state) const {
    FixedList<Move, 110> moves;
    for (Bits left = state.stones[state.side]; left != 0; left &= left - 1) {
      const int from = std::countr_zero(left);
      for (const int to :
           {beside(from, -1, 0), beside(from, 0, -1), beside(from, 0, 1), beside(from, 1, 0)}) {
        if (to >= 0 && (state.stones[1 - state.side] & bit(to)) != 0)
          moves.push_back(move(from, to));
      }
    }
    return moves;
  }
  std::optional<Score> result(const State& state) const {
    return legal_moves(state).empty() ? std::optional(-1) : std::nullopt;
  }
};

/// X drives off to the right and O off the top, never backwards. Whoever has no move has won.
struct Dodgem : WithPieces<Dodgem> {
  static constexpr bool can_cycle = true;
  static constexpr Size usual_size{4, 4};

  State start() const {
    const Bits corner = column(0) & row(size.rows - 1);
    return {{column(0) ^ corner, row(size.rows - 1) ^ corner}};
  }
  FixedList<Move, 24> legal_moves(const State& state) const {
    FixedList<Move, 24> moves;
    const int x = 1 - state.side;
    for (Bits left = state.stones[state.side]; left != 0; left &= left - 1) {
      const int from = std::countr_zero(left);
      const int ahead = beside(from, -state.side, x);
      if (ahead < 0) moves.push_back(move(from, -1));
      for (const int to : {ahead, beside(from, -x, -state.side), beside(from, x, state.side)}) {
        if (to >= 0 && (state.taken() & bit(to)) == 0) moves.push_back(move(from, to));
      }
    }
    return moves;
  }
  std::optional<Score> result(const State& state) const {
    if (state.stones[1 - state.side] == 0) return -1;
    return legal_moves(state).empty() ? std::optional(1) : std::nullopt;
  }
};

/// A stone jumps an enemy beside it, which is taken. Whoever cannot move has lost.
struct Konane : WithPieces<Konane> {
  static constexpr Size usual_size{6, 6};

  State start() const {
    const int hole = size.rows / 2 * size.columns + size.columns / 2;
    State state;
    for (int i = 0; i < size.cells(); ++i) {
      if (i != hole && i != hole - 1)
        state.stones[(i / size.columns + i % size.columns) % 2] |= bit(i);
    }
    return state;
  }
  FixedList<Move, 64> legal_moves(const State& state) const {
    FixedList<Move, 64> moves;
    for (Bits left = state.stones[state.side]; left != 0; left &= left - 1) {
      const int from = std::countr_zero(left);
      for (const int to :
           {beside(from, -2, 0), beside(from, 0, -2), beside(from, 0, 2), beside(from, 2, 0)}) {
        if (to >= 0 && (state.taken() & bit(to)) == 0 &&
            (state.stones[1 - state.side] & bit((from + to) / 2)) != 0)
          moves.push_back(move(from, to));
      }
    }
    return moves;
  }
  static State play(State state, Move move) {
    state.stones[1 - state.side] ^= bit((move.from + move.to) / 2);
    return WithPieces::play(state, move);
  }
  std::optional<Score> result(const State& state) const {
    return legal_moves(state).empty() ? std::optional(-1) : std::nullopt;
  }
};

/// Knights that only leap forward. The first to the far row wins.
struct Knights : WithPieces<Knights> {
  static constexpr Size usual_size{5, 7};

  State start() const { return {{row(size.rows - 1), row(0)}}; }
  FixedList<Move, 36> legal_moves(const State& state) const {
    FixedList<Move, 36> moves;
    const int forward = state.side == 0 ? -1 : 1;
    for (Bits left = state.stones[state.side]; left != 0; left &= left - 1) {
      const int from = std::countr_zero(left);
      for (const int across : {-2, -1, 1, 2}) {
        const int to = beside(from, forward * (3 - std::abs(across)), across);
        if (to >= 0 && (state.stones[state.side] & bit(to)) == 0) moves.push_back(move(from, to));
      }
    }
    return moves;
  }
  std::optional<Score> result(const State& state) const {
    const bool over = (state.stones[0] & row(0)) != 0 ||
                      (state.stones[1] & row(size.rows - 1)) != 0 || legal_moves(state).empty();
    return over ? std::optional(-1) : std::nullopt;
  }
};

}  // namespace plain
