#include <bit>

#include "selftest/flawed.hpp"

namespace gamesolve::test {
namespace {

/// Dots and boxes. Edge e is cell 2e + 1 of the drawing.
template <class Rules>
struct BoxRules : Flawed<Rules> {
  static constexpr Scoring scoring = Scoring::margin;
  struct State {
    std::uint64_t edges = 0;
    std::array<std::uint32_t, 2> boxes{};
    bool second = false;
    int last = -1;
  };
  using Move = int;
  using Flawed<Rules>::side, Flawed<Rules>::is;

  int width() const { return 2 * side + 1; }
  int edge_count() const { return width() * width() / 2; }
  int centre(int box) const { return (box / side * 2 + 1) * width() + box % side * 2 + 1; }
  static int lead(const State& state) {
    return std::popcount(state.boxes[state.second]) - std::popcount(state.boxes[!state.second]);
  }

  State start() const { return {}; }
  Player turn(const State& state) const { return this->player(state.second); }
  FixedList<Move, 60> legal_moves(const State& state) const {
    FixedList<Move, 60> moves;
    for (int edge = 0; edge < edge_count(); ++edge) {
      if ((state.edges >> edge & 1) == 0) moves.push_back(edge);
    }
    return moves;
  }
  State play(State state, Move edge) const {
    const auto before = state.boxes;
    state.edges |= std::uint64_t{1} << edge;
    for (int box = 0; box < side * side; ++box) {
      std::uint64_t round = 0;
      for (const int step : {-1, 1, -width(), width()})
        round |= std::uint64_t{1} << (centre(box) + step) / 2;
      if ((round >> edge & 1) != 0 && (state.edges & round) == round)
        state.boxes[state.second] |= 1U << box;
    }
    state.second = state.second != (state.boxes == before);
    if (is("last move")) state.last = edge;
    return state;
  }
  std::optional<Score> result(const State& state) const {
    if (std::popcount(state.edges) < edge_count()) return std::nullopt;
    return lead(state) * (is("huge score") ? 100'000 : 1);
  }
  std::array<std::uint64_t, 2> key(const State& state) const {
    const std::uint64_t owners = is("no owners") ? 0 : state.boxes[0];
    const std::uint64_t rest = owners << 1 | int{state.second && !is("no turn")};
    if (is("hashed")) return {scramble(scramble(state.edges) + rest), 0};
    if (is("lead only")) return {state.edges, static_cast<std::uint64_t>(lead(state))};
    return {state.edges, rest};
  }
  std::string move_name(const State& /*state*/, Move edge) const { return std::to_string(edge); }

  Setup write(const State& state) const {
    Setup setup;
    setup.draw({width(), width()}, [&](Cell cell) {
      const int index = cell.row.index * width() + cell.column.index;
      if (index % 2 == 1) return (state.edges >> index / 2 & 1) != 0 ? '#' : '.';
      if (cell.row.index % 2 == 0) return is("stray symbol") ? '*' : '+';
      const int box = cell.row.index / 2 * side + cell.column.index / 2;
      return ".XO"[(state.boxes[0] >> box & 1) + 2 * (state.boxes[1] >> box & 1)];
    });
    return setup;
  }
  Result<State> read(const Setup& setup) const {
    const auto at = [&](int index) { return setup.rows[index / width()][index % width()].text; };
    State state{.second = this->second_moves(setup) && !is("turn unread")};
    for (int edge = 0; edge < edge_count(); ++edge)
      state.edges |= std::uint64_t{at(2 * edge + 1) == "#"} << edge;
    for (int box = 0; box < side * side; ++box) {
      if (at(centre(box)) != ".") state.boxes[at(centre(box)) == "O"] |= 1U << box;
    }
    return state;
  }
};

struct Boxes : BoxRules<Boxes> {};

struct HintedBoxes : BoxRules<HintedBoxes> {
  static constexpr int key_bits = 40;
  static constexpr int score_limit = 25;

  std::uint64_t table_key(const State& state) const {
    return state.edges << (is("wide key") ? 30 : 0);
  }
  Score banked(const State& state) const {
    return is("banked for X") && state.second ? -lead(state) : lead(state);
  }
  Bounds score_range(const State& state) const {
    const int open = side * side - std::popcount(state.boxes[0] | state.boxes[1]);
    return {lead(state) - open, lead(state) + open - int{is("narrow range")}};
  }
  bool near_end(const State& state) const { return std::popcount(state.edges) == edge_count() - 1; }
  Score finish(const State& state, Score /*target*/, std::uint64_t& /*nodes*/) const {
    return is("early finish") ? lead(state) : lead(play(state, legal_moves(state)[0]));
  }
  void order(const State& /*state*/, Score /*target*/, Children<State, Move, 60>& children) const {
    if (is("order drops moves")) children[children.size() - 1] = children[0];
  }
};

}  // namespace

Game boxes() {
  return flawed_game<Boxes>("boxes", {.symbols = ".XO+#"});
}

Game hinted_boxes() {
  return flawed_game<HintedBoxes>("hinted-boxes", {.symbols = ".XO+#"});
}

}  // namespace gamesolve::test
