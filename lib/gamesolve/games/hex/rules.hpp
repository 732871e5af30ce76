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
    Bits own = 0;    ///< the stones of the side to move
    Bits other = 0;  ///< those of the side that just moved
    Player turn = Player::first;
    bool lost = false;
  };

  static Result<Rules> create(const Setup& setup) {
    const Result<Size> size = size_of(setup);
    if (!size) return size.error();
    return Rules(*size);
  }
  Options options() const { return {{"size", to_string(size_)}}; }

  State start() const { return {}; }
  Player turn(const State& state) const { return state.turn; }

  /// A full board always has a winner.
  std::optional<Score> result(const State& state) const {
    return state.lost ? std::optional(-1) : std::nullopt;
  }

  FixedList<Move, 64 * words> legal_moves(const State& state) const {
    FixedList<Move, 64 * words> moves;
    const Bits empty = board_ & ~(state.own | state.other);
    for (int word = 0; word < words; ++word) {
      for (auto rest = static_cast<std::uint64_t>(empty >> 64 * word); rest != 0; rest &= rest - 1)
        moves.push_back(static_cast<Move>(64 * word + std::countr_zero(rest)));
    }
    return moves;
  }

  State play(const State& state, Move cell) const {
    const Bits stones = state.own | bit(cell);
    return {state.other, stones, opponent(state.turn), joins(stones, state.turn, bit(cell))};
  }

  std::array<std::uint64_t, 2 * words> key(const State& state) const {
    return std::bit_cast<std::array<std::uint64_t, 2 * words>>(std::array{state.own, state.other});
  }

  std::string move_name(const State&, Move cell) const {
    return detail::cell_name(size_.cell_at(cell), size_, coordinates);
  }

  Result<Move> parse_move(const State& state, std::string_view text) const {
    const Result<Cell> cell = detail::parse_cell(text, size_, coordinates);
    if (!cell) return cell.error();
    const auto move = static_cast<Move>(size_.index_of(*cell));
    if (((state.own | state.other) & bit(move)) == 0) return move;
    return Error{move_name(state, move) + " is already taken"};
  }

  Setup write(const State& state) const {
    Setup setup;
    setup.draw(size_, [&](Cell cell) {
      const Bits stone = bit(size_.index_of(cell));
      if (((state.own | state.other) & stone) == 0) return '.';
      return ((state.own & stone) != 0) == (state.turn == Player::first) ? 'X' : 'O';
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
    std::array<Bits, 2> stones{};
    std::array<int, 2> counts{};
    for (int cell = 0; cell < size_.cells(); ++cell) {
      const std::string& text = setup.rows[cell / size_.columns][cell % size_.columns].text;
      if (text == ".") continue;
      stones[text == "O"] |= bit(cell);
      ++counts[text == "O"];
    }
    const Result<Player> turn = detail::turn_by_stones(setup, counts[0], counts[1]);
    if (!turn) return turn.error();
    State state{stones[*turn == Player::second], stones[*turn == Player::first], *turn};
    const auto played_on = [&](Player winner) {
      return Error{detail::x_or_o(winner) + " had joined its sides before the last move",
                   setup.board_place()};
    };
    if (has_won(state.own, *turn)) return played_on(*turn);
    state.lost = has_won(state.other, opponent(*turn));
    // The last move ended the game, so one stone must be part of every chain.
    for (int cell = 0; cell < size_.cells(); ++cell) {
      if (!has_won(state.other & ~bit(cell), opponent(*turn))) return state;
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

  /// Whether the `stones` that are connected to `group` touch both the player's sides.
  bool joins(Bits stones, Player player, Bits group) const {
    const auto& [near, far] = sides_[player == Player::second];
    if ((stones & near) == 0 || (stones & far) == 0) return false;
    for (Bits before = 0; group != before;) {
      before = group;
      group = dilated(group) & stones;
    }
    return (group & near) != 0 && (group & far) != 0;
  }

  bool has_won(Bits stones, Player player) const {
    return joins(stones, player, stones & sides_[player == Player::second][0]);
  }

  Size size_;
  Bits board_ = 0;
  std::array<std::array<Bits, 2>, 2> sides_{};  ///< X's top and bottom, O's left and right
};

}  // namespace gamesolve::hex
