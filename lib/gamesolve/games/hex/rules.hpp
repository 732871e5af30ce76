#pragma once

#include <bit>

#include "gamesolve/core/rules.hpp"
#include "gamesolve/games/placement.hpp"

namespace gamesolve::hex {

inline constexpr Coordinates coordinates = Coordinates::rows_from_top;

inline Result<Size> size_of(const Setup& setup) {
  return setup.size({11, 11}, {1, 1}, {11, 11});
}

/// The players take turns to put a stone on any empty cell. X wins by joining top and bottom, and
/// O by joining left and right. `Bits` is an unsigned integer with a bit for each cell.
template <class Bits>
class Rules {
 public:
  using Move = std::uint8_t;  ///< a cell, numbered in reading order
  static constexpr int words = sizeof(Bits) / 8;

  struct State {
    Bits x = 0;
    Bits o = 0;
  };

  static Result<Rules> create(const Setup& setup) {
    const Result<Size> size = size_of(setup);
    if (!size) return size.error();
    return Rules(*size);
  }
  Options options() const { return {{"size", to_string(size_)}}; }

  State start() const { return {}; }

  Player turn(const State& state) const {
    int stones = 0;
    for (const std::uint64_t word : key(state)) stones += std::popcount(word);
    return stones % 2 == 0 ? Player::first : Player::second;
  }

  /// A full board always has a winner.
  std::optional<Score> result(const State& state) const {
    return has_won(state, opponent(turn(state))) ? std::optional(-1) : std::nullopt;
  }

  FixedList<Move, 64 * words> legal_moves(const State& state) const {
    FixedList<Move, 64 * words> moves;
    const Bits empty = board_ & ~(state.x | state.o);
    for (int word = 0; word < words; ++word) {
      for (auto rest = static_cast<std::uint64_t>(empty >> 64 * word); rest != 0; rest &= rest - 1)
        moves.push_back(static_cast<Move>(64 * word + std::countr_zero(rest)));
    }
    return moves;
  }

  State play(State state, Move cell) const {
    (turn(state) == Player::first ? state.x : state.o) |= bit(cell);
    return state;
  }

  std::array<std::uint64_t, 2 * words> key(const State& state) const {
    return std::bit_cast<std::array<std::uint64_t, 2 * words>>(state);
  }

  std::string move_name(const State&, Move cell) const {
    return detail::cell_name(size_.cell_at(cell), size_, coordinates);
  }

  Result<Move> parse_move(const State& state, std::string_view text) const {
    const Result<Cell> cell = detail::parse_cell(text, size_, coordinates);
    if (!cell) return cell.error();
    const auto move = static_cast<Move>(size_.index_of(*cell));
    if (((state.x | state.o) & bit(move)) == 0) return move;
    return Error{move_name(state, move) + " is already taken"};
  }

  Setup write(const State& state) const {
    Setup setup;
    setup.draw(size_, [&](Cell cell) {
      const Bits stone = bit(size_.index_of(cell));
      return (state.x & stone) != 0 ? 'X' : (state.o & stone) != 0 ? 'O' : '.';
    });
    return setup;
  }

  Picture picture(const State& state) const {
    Picture drawn =
        picture_of(write(state), {.coordinates = coordinates, .tiling = Tiling::hexagons});
    drawn.sides = {"X", "O"};
    return drawn;
  }

  Result<State> read(const Setup& setup) const {
    State state;
    std::array<int, 2> counts{};
    for (int cell = 0; cell < size_.cells(); ++cell) {
      const std::string& text = setup.rows[cell / size_.columns][cell % size_.columns].text;
      if (text == ".") continue;
      (text == "X" ? state.x : state.o) |= bit(cell);
      ++counts[text == "O"];
    }
    const Result<Player> turn = detail::turn_by_stones(setup, counts[0], counts[1]);
    if (!turn) return turn.error();
    const auto played_on = [&](Player winner) {
      return Error{detail::x_or_o(winner) + " had joined its sides before the last move",
                   setup.board_place()};
    };
    if (has_won(state, *turn)) return played_on(*turn);
    // The last move ended the game, so one stone must be part of every chain.
    for (int cell = 0; cell < size_.cells(); ++cell) {
      if (!has_won({state.x & ~bit(cell), state.o & ~bit(cell)}, opponent(*turn))) return state;
    }
    return played_on(opponent(*turn));
  }

 private:
  explicit Rules(Size size) : size_(size) {
    for (int i = 0; i < size.cells(); ++i) {
      const auto [row, column] = size.cell_at(i);
      board_ |= bit(i);
      if (row.index == 0) sides_[0][0] |= bit(i);
      if (row.index == size.rows - 1) sides_[0][1] |= bit(i);
      if (column.index == 0) sides_[1][0] |= bit(i);
      if (column.index == size.columns - 1) sides_[1][1] |= bit(i);
    }
  }

  static Bits bit(int cell) { return Bits{1} << cell; }

  /// The cells and their neighbours: left, right, up, down, up to the right and down to the left.
  Bits dilated(Bits cells) const {
    const Bits and_left = cells | (cells & ~sides_[1][0]) >> 1;
    const Bits and_right = cells | (cells & ~sides_[1][1]) << 1;
    return and_left | and_right | and_left << size_.columns | and_right >> size_.columns;
  }

  bool has_won(const State& state, Player player) const {
    const Bits stones = player == Player::first ? state.x : state.o;
    const auto& [near, far] = sides_[player == Player::second];
    if ((stones & far) == 0) return false;
    Bits reached = stones & near;
    for (Bits before = 0; reached != before;) {
      before = reached;
      reached = dilated(reached) & stones;
    }
    return (reached & far) != 0;
  }

  Size size_;
  Bits board_ = 0;
  std::array<std::array<Bits, 2>, 2> sides_{};  ///< X's top and bottom, O's left and right
};

}  // namespace gamesolve::hex
