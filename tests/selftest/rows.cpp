#include <bit>
#include <stdexcept>

#include "selftest/flawed.hpp"

namespace gamesolve::test {
namespace {

/// Whoever fills a row or a column wins. Under some twists that loses and each side may pass
/// once, or a stone must go in the row that has the number of the last one's column, where it can.
struct Rows : Flawed<Rows> {
  struct State {
    Stones stones{};
    std::uint8_t passed = 0;
    std::int8_t last = -1;
    bool second = false;
  };
  using Move = int;
  using Moves = FixedList<Move, 26>;
  static constexpr Move pass = -1;

  bool may_pass() const { return twist.starts_with("pass"); }
  bool must_follow() const { return twist.starts_with("follow"); }
  static std::uint32_t filled(const State& state) { return state.stones[0] | state.stones[1]; }
  bool has_line(std::uint32_t stones) const {
    std::uint32_t column = 0;
    for (int row = 0; row < side; ++row) column |= 1U << row * side;
    for (int i = 0; i < side; ++i) {
      for (const std::uint32_t line : {((1U << side) - 1) << i * side, column << i}) {
        if ((stones & line) == line) return true;
      }
    }
    return false;
  }
  std::uint32_t transposed(std::uint32_t stones) const {
    std::uint32_t turned = 0;
    for (int cell = 0; cell < side * side; ++cell)
      turned |= (stones >> cell & 1) << (cell % side * side + cell / side);
    return turned;
  }

  State start() const { return {}; }
  Player turn(const State& state) const { return player(state.second); }
  Moves legal_moves(const State& state) const {
    Moves moves;
    for (const bool anywhere : {state.last < 0, true}) {
      for (int cell = 0; cell < side * side; ++cell) {
        if ((filled(state) >> cell & 1) == 0 && (anywhere || cell / side == state.last % side))
          moves.push_back(cell);
      }
      if (!moves.empty()) break;
    }
    if (may_pass() && (state.passed >> state.second & 1) == 0) moves.push_back(pass);
    if (is("listed twice")) moves.push_back(moves[0]);
    return moves;
  }
  State play(State state, Move move) const {
    if (is("play throws") && move == side) throw std::out_of_range("off the board");
    if (move == pass) state.passed |= 1 << state.second;
    if (move != pass) state.stones[state.second] |= 1U << move;
    if (must_follow()) state.last = static_cast<std::int8_t>(move);
    state.second = !state.second;
    return state;
  }
  std::optional<Score> result(const State& state) const {
    if (has_line(state.stones[!state.second])) return may_pass() ? 1 : -1;
    if (std::popcount(filled(state)) == side * side && !is("no tie")) return 0;
    return std::nullopt;
  }
  std::uint64_t key(const State& state) const {
    const auto [x, o] = state.stones;
    if (is("occupancy")) return x | o;
    if (is("only X")) return x;
    if (is("overlap")) return std::uint64_t{x} << side | o;
    if (is("weak hash")) return x + 3 * o;
    const std::uint64_t board = std::uint64_t{x} << 25 | o;
    if (is("32 bits")) return static_cast<std::uint32_t>(board);
    if (is("mirrored")) return std::min(board, std::uint64_t{transposed(x)} << 25 | transposed(o));
    const int passed = is("pass unkeyed") ? 0 : state.passed;
    const int last = is("follow unkeyed") ? 0 : state.last + 1;
    return board << 8 | last << 3 | passed << 1 | int{state.second};
  }
  std::string move_name(const State& /*state*/, Move move) const {
    if (move == pass) return "pass";
    const std::string column(1, static_cast<char>('a' + move % side));
    if (is("column names")) return column;
    return column + (is("blank") ? " " : "") + std::to_string(side - move / side);
  }

  Setup write(const State& state) const { return board_of(side, state.stones); }
  Result<State> read(const Setup& setup) const {
    if (is("no read")) return Error{"boards are not supported"};
    State state{.stones = stones_of(side, setup), .second = second_moves(setup)};
    if (is("read throws")) throw std::logic_error("not written yet");
    if (is("read turned"))
      state.stones = {transposed(state.stones[0]), transposed(state.stones[1])};
    return state;
  }

  Bounds bounds(const State& state, Score /*target*/) const {
    if (is("no late wins") && std::popcount(filled(state)) >= side * side - 2) return {0, 0};
    if (may_pass()) return {};
    // Nobody wins with fewer stones than a line has.
    const int missing = side - std::popcount(state.stones[state.second]);
    return {.upper = win_in(std::max(2 * missing - 1, 1))};
  }
  Score candidates(const State& state, Score /*target*/, Moves& moves) const {
    moves = legal_moves(state);
    if (is("last move pruned") && moves.size() > 1) moves.truncate(moves.size() - 1);
    return -max_score;
  }
};

}  // namespace

Game rows() {
  return flawed_game<Rows>("rows");
}

}  // namespace gamesolve::test
