#pragma once

#include <bit>

#include "gamesolve/core/rules.hpp"

namespace gamesolve::dots {

/// The players take turns to draw an edge. Whoever closes a box owns it, and moves again.
/// The board is written with a cell for each dot, edge and box, so edge e is cell 2e + 1.
class Rules {
 public:
  using Move = std::uint8_t;  ///< an edge, numbered in reading order
  static constexpr Scoring scoring = Scoring::margin;
  static constexpr int max_edges = 64;

  struct State {
    std::uint64_t edges = 0;
    std::array<std::uint32_t, 2> boxes{};  ///< X's and O's, numbered in reading order
    Player turn = Player::first;
  };

  static Result<Rules> create(const Setup& setup);
  Options options() const { return {{"size", to_string(size_)}}; }
  Size size() const { return size_; }

  State start() const { return {}; }
  Player turn(const State& state) const { return state.turn; }

  static Score lead(const State& state) {
    const Score for_x = std::popcount(state.boxes[0]) - std::popcount(state.boxes[1]);
    return state.turn == Player::first ? for_x : -for_x;
  }
  std::optional<Score> result(const State& state) const {
    return state.edges == all_edges_ ? std::optional(lead(state)) : std::nullopt;
  }

  FixedList<Move, max_edges> legal_moves(const State& state) const {
    FixedList<Move, max_edges> moves;
    for (std::uint64_t open = all_edges_ & ~state.edges; open != 0; open &= open - 1)
      moves.push_back(static_cast<Move>(std::countr_zero(open)));
    return moves;
  }

  State play(const State& state, Move edge) const {
    const std::uint64_t edges = state.edges | std::uint64_t{1} << edge;
    std::uint32_t closed = 0;
    for (const Box& box : beside_[edge]) closed |= (box.edges & ~edges) == 0 ? box.bit : 0;
    const bool is_x = state.turn == Player::first;
    return {edges,
            {state.boxes[0] | (is_x ? closed : 0), state.boxes[1] | (is_x ? 0 : closed)},
            closed != 0 ? state.turn : opponent(state.turn)};
  }

  /// O has the closed boxes that X has not.
  std::array<std::uint64_t, 2> key(const State& state) const {
    return {state.edges, std::uint64_t{state.boxes[0]} << 1 | (state.turn == Player::second)};
  }

  std::string move_name(const State& state, Move edge) const;
  Result<Move> parse_move(const State& state, std::string_view text) const;
  Setup write(const State& state) const;
  Result<State> read(const Setup& setup) const;

 protected:
  struct Box {
    std::uint64_t edges = 0;
    std::uint32_t bit = 0;  ///< 0 beyond the rim
  };
  const std::array<Box, 2>& beside(int edge) const { return beside_[edge]; }

 private:
  explicit Rules(Size size);
  Box box_at(Cell cell) const;
  Result<Player> read_turn(const Setup& setup, const State& state) const;

  Size size_;  ///< in boxes
  Size grid_;  ///< in cells
  std::uint64_t all_edges_ = 0;
  std::array<std::array<Box, 2>, max_edges> beside_{};
};

}  // namespace gamesolve::dots
