#pragma once

#include <bit>

#include "gamesolve/core/rules.hpp"

namespace gamesolve::ultimate {

/// A set of the cells of a small board, or of the small boards, numbered in reading order.
using Nine = std::uint16_t;
inline constexpr Nine all_nine = 0777;

inline constexpr auto has_line = [] {
  std::array<bool, all_nine + 1> table{};
  for (int set = 0; set <= all_nine; ++set) {
    for (const int line : {07, 070, 0700, 0111, 0222, 0444, 0421, 0124})
      table[set] = table[set] || (set & line) == line;
  }
  return table;
}();

/// Tic-tac-toe on nine small boards. A move's cell names the board for the reply, which is free
/// if that one is won or full. Three won boards in a line win.
struct Rules {
  using Move = std::uint8_t;  ///< 9 * board + cell

  struct State {
    /// Three boards a word, each as X's nine bits and then O's.
    std::array<std::uint64_t, 3> words{};
    std::array<Nine, 2> won{};
    Nine closed = 0;
    Nine playable : 9 = all_nine;  ///< none once the game is over
    Nine side : 1 = 0;             ///< to move: 0 for X

    Nine stones(int board, int of) const { return words[board / 3] >> shift(board, of) & all_nine; }
    Nine taken(int board) const { return stones(board, 0) | stones(board, 1); }

    /// Adds a stone, and closes its board if that is won or full.
    void put(int board, int cell, int of) {
      words[board / 3] |= std::uint64_t{1} << (shift(board, of) + cell);
      const bool wins = has_line[stones(board, of)];
      won[of] |= int{wins} << board;
      closed |= int{wins || taken(board) == all_nine} << board;
    }

    /// Where the side to move may play, if the last stone was put on `cell`.
    Nine playable_after(int cell) const {
      if (has_line[won[side ^ 1]]) return 0;
      return (closed >> cell & 1) != 0 ? all_nine & ~closed : 1 << cell;
    }

    static int shift(int board, int of) { return board % 3 * 18 + of * 9; }
  };

  State start() const { return {}; }
  Player turn(const State& state) const { return static_cast<Player>(state.side); }

  std::optional<Score> result(const State& state) const {
    if (state.playable != 0) return std::nullopt;
    return has_line[state.won[state.side ^ 1]] ? -1 : 0;
  }

  FixedList<Move, 81> legal_moves(const State& state) const {
    FixedList<Move, 81> moves;
    for (unsigned boards = state.playable; boards != 0; boards &= boards - 1) {
      const int board = std::countr_zero(boards);
      for (unsigned empty = all_nine & ~state.taken(board); empty != 0; empty &= empty - 1)
        moves.push_back(static_cast<Move>(9 * board + std::countr_zero(empty)));
    }
    return moves;
  }

  State play(State state, Move move) const {
    state.put(move / 9, move % 9, state.side);
    state.side ^= 1;
    state.playable = state.playable_after(move % 9);
    return state;
  }

  std::array<std::uint64_t, 3> key(const State& state) const {
    return {state.words[0], state.words[1], state.words[2] | std::uint64_t{state.playable} << 54};
  }

  std::string move_name(const State& state, Move move) const;
  Result<Move> parse_move(const State& state, std::string_view text) const;
  Setup write(const State& state) const;
  Result<State> read(const Setup& setup) const;
  Picture picture(const State& state) const;
  std::vector<Cell> move_cells(const State& state, Move move) const;
};

}  // namespace gamesolve::ultimate
