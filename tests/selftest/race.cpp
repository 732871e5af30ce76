#include "selftest/flawed.hpp"

namespace gamesolve::test {
namespace {

/// Dodgem: X drives right and O up, or sideways, and the first with no move wins.
template <bool CanCycle>
struct Race : Flawed<Race<CanCycle>> {
  static constexpr bool can_cycle = CanCycle;
  struct State {
    Stones cars{};
    bool second = false;
    std::uint64_t plies = 0;
  };
  struct Move {
    int from;
    int to;  ///< `from` for leaving the board
  };
  using Moves = FixedList<Move, 12>;
  using Flawed<Race>::side, Flawed<Race>::is;

  State start() const {
    State state;
    for (int car = 1; car < side; ++car) {
      state.cars[0] |= 1U << (car - 1) * side;
      state.cars[1] |= 1U << ((side - 1) * side + car);
    }
    return state;
  }
  Player turn(const State& state) const { return this->player(state.second); }
  Moves legal_moves(const State& state) const {
    const Size size{side, side};
    const std::array<int, 2> ahead = state.second ? std::array{-1, 0} : std::array{0, 1};
    Moves moves;
    for (int from = 0; from < size.cells(); ++from) {
      if ((state.cars[state.second] >> from & 1) == 0) continue;
      for (const auto& step : {ahead, {ahead[1], ahead[0]}, {-ahead[1], -ahead[0]}}) {
        const Cell to{Row{from / side + step[0]}, Column{from % side + step[1]}};
        if (!size.contains(to)) {
          if (step == ahead) moves.push_back({from, from});
        } else if (((state.cars[0] | state.cars[1]) >> size.index_of(to) & 1) == 0) {
          moves.push_back({from, size.index_of(to)});
        }
      }
    }
    if (is("short list")) {
      FixedList<Move, 4> few;
      for (const Move& move : moves) few.push_back(move);
    }
    return moves;
  }
  State play(State state, Move move) const {
    state.cars[state.second] ^= 1U << move.from | 1U << move.to;
    state.second = !state.second;
    state.plies += int{is("move counter")};
    return state;
  }
  std::optional<Score> result(const State& state) const {
    if (state.cars[!state.second] == 0) return -1;
    if (!is("no block") && legal_moves(state).empty()) return 1;
    return std::nullopt;
  }
  std::uint64_t key(const State& state) const {
    const std::uint64_t board = std::uint64_t{state.cars[0]} << 25 | state.cars[1];
    return board << 1 | int{state.second && !is("no turn")};
  }
  std::string move_name(const State& /*state*/, Move move) const {
    return std::to_string(move.from) + '-' + std::to_string(move.to);
  }

  Setup write(const State& state) const { return board_of(side, state.cars); }
  Result<State> read(const Setup& setup) const {
    return State{stones_of(side, setup), this->second_moves(setup)};
  }
};

}  // namespace

Game race() {
  return flawed_game<Race<true>>("race");
}

Game race_without_can_cycle() {
  return flawed_game<Race<false>>("endless-race");
}

}  // namespace gamesolve::test
