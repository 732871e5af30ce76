#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "gamesolve/core/rules.hpp"
#include "gamesolve/games/connect4/board.hpp"
#include "gamesolve/games/connect4/reading.hpp"

namespace gamesolve::connect4 {

template <class Bits>
struct Stones {
  Bits mover = 0;  ///< the stones of the side to move
  Bits filled = 0;
  Bits threats = 0;  ///< the empty cells that would give the side to move a four
  Bits perils = 0;   ///< those that would give the other side one
  std::int16_t count = 0;
  /// For move ordering alone: how large a search of this position is expected to be.
  std::int16_t expected_work = unknown_work;

  static constexpr int work_unit = 16;  ///< for each doubling
  static constexpr std::int16_t unknown_work = 30000;
  Bits other() const { return mover ^ filled; }
};

template <class Shape>
class Rules {
 public:
  using Bits = typename Shape::Bits;
  using State = Stones<Bits>;
  using Move = std::uint8_t;  ///< a column from 0
  using Moves = FixedList<Move, Shape::most_columns>;
  static constexpr Scoring scoring = Scoring::speed;

  explicit Rules(Size size) : board_(size) {}

  const Board<Shape>& board() const { return board_; }
  Options options() const { return {{"size", {to_string(board_.layout.size)}}}; }

  State start() const { return {}; }
  Player turn(const State& state) const { return static_cast<Player>(state.count % 2); }

  /// The score of a four that is made with so many stones already down.
  Score win_after(int stones) const { return std::max(board_.area() + 1 - stones, 0) >> 1; }

  std::optional<Score> result(const State& state) const {
    if (board_.fours(state.other()).any()) return -win_after(state.count - 1);
    if (state.count == board_.area()) return 0;
    return std::nullopt;
  }

  int plies_to_end(const State& state, Score score) const {
    const int own_moves =
        score > 0 ? win_after(state.count) - score + 1 : win_after(state.count + 1) + score + 1;
    return score > 0 ? 2 * own_moves - 1 : 2 * own_moves;
  }

  Moves legal_moves(const State& state) const {
    Moves moves;
    for (Bits open = board_.playable(state.filled); open != 0; open &= open - 1) {
      moves.push_back(board_.column_of(open));
    }
    return moves;
  }

  State play(const State& state, Move column) const {
    return put(state, board_.playable(state.filled) & board_.column(column));
  }
  State put(const State& state, Bits cell) const {
    return put(state, cell, board_.completions(state.mover | cell) & ~(state.filled | cell));
  }
  /// The same, where the mover's threats afterwards are known.
  static State put(const State& state, Bits cell, Bits threats) {
    return {state.other(),
            state.filled | cell,
            state.perils & ~cell,
            threats,
            static_cast<std::int16_t>(state.count + 1),
            state.expected_work};
  }

  /// In each column, the mover's stones under a bit that marks the height.
  Bits code(Bits mover, Bits filled) const { return mover + filled + board_.layout.bottom; }
  static auto as_key(Bits bits) {
    if constexpr (sizeof(Bits) == 8) {
      return bits;
    } else {
      return std::array{static_cast<std::uint64_t>(bits), static_cast<std::uint64_t>(bits >> 64)};
    }
  }
  auto key(const State& state) const { return as_key(code(state.mover, state.filled)); }

  std::string move_name(const State& /*state*/, Move column) const {
    return column < 9 ? std::string(1, static_cast<char>('1' + column))
                      : std::to_string(column + 1);
  }

  Result<Move> parse_move(const State& state, std::string_view text) const {
    const auto column = parse_column(text, board_.columns());
    if (!column) return column.error();
    if ((board_.playable(state.filled) & board_.column(*column)) == 0) return full_column(*column);
    return static_cast<Move>(*column);
  }

  Result<State> read(const Setup& setup) const {
    const auto stones = read_stones(setup, board_.layout.size);
    if (!stones) return stones.error();
    const auto mover = static_cast<Bits>(stones->mover);
    const auto filled = static_cast<Bits>(stones->filled);
    return State{mover, filled, board_.completions(mover) & ~filled,
                 board_.completions(mover ^ filled) & ~filled,
                 static_cast<std::int16_t>(count(filled))};
  }

  Setup write(const State& state) const {
    const Bits first = turn(state) == Player::first ? state.mover : state.other();
    Setup setup;
    setup.draw(board_.layout.size, [&](Cell cell) {
      const Bits bit = board_.bit_of(cell);
      return (state.filled & bit) == 0 ? '.' : (first & bit) != 0 ? 'X' : 'O';
    });
    return setup;
  }

  std::optional<std::vector<Move>> moves_reaching(const State& state) const {
    return order_of_moves({state.mover, state.filled}, board_.layout.size);
  }

 private:
  Board<Shape> board_;
};

}  // namespace gamesolve::connect4
