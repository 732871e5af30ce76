#pragma once

#include <algorithm>
#include <bit>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/games/kalah/layout.hpp"

namespace gamesolve::kalah {

/// Kalah with rows of type `Pits`, a PitRow.
template <class Pits>
class Rules {
 public:
  using Move = std::uint8_t;  ///< a pit of the side to move, from 0
  static constexpr Scoring scoring = Scoring::margin;

  struct State {
    Pits own;  ///< the row of the side to move
    Pits other;
    std::int16_t own_store = 0;
    std::int16_t other_store = 0;
    Player turn = Player::first;
  };

  /// The rows after a move, before the turn passes or the game ends.
  struct Sowing {
    Pits own;
    Pits other;
    int banked;
    bool moves_again;
  };

  explicit Rules(const Variant& variant) : variant_(variant) {}

  Options options() const { return variant_.options(); }
  int pits() const { return variant_.pits; }

  State start() const {
    const Pits row = Pits::ones(pits()) * variant_.stones;
    return {row, row};
  }

  Player turn(const State& state) const { return state.turn; }

  std::optional<Score> result(const State& state) const {
    if (!state.own.empty() && !state.other.empty()) return std::nullopt;
    return state.own_store + state.own.stones() - state.other_store - state.other.stones();
  }

  FixedList<Move, max_pits> legal_moves(const State& state) const {
    FixedList<Move, max_pits> moves;
    for (int pit = 0; pit < pits(); ++pit) {
      if (state.own[pit] > 0) moves.push_back(static_cast<Move>(pit));
    }
    return moves;
  }

  [[gnu::always_inline]] Sowing sow(Pits own, Pits other, int pit) const {
    // Places are numbered round the board: own pits, own store at `store`, the other's pits.
    const int store = pits();
    const int lap = 2 * store + 1;
    int stones = own[pit];
    int banked = 0;
    own = own - Pits::only(pit, stones);
    if (stones >= lap) [[unlikely]] {
      banked = stones / lap;
      stones %= lap;
      own = own + Pits::ones(store) * banked;
      other = other + Pits::ones(store) * banked;
    }
    int last = pit + stones;
    own = own + (Pits::ones(std::min(last + 1, store)) - Pits::ones(pit + 1));
    other = other + Pits::ones(std::clamp(last - store, 0, store));
    banked += int{last >= store};
    if (last >= lap) {
      last -= lap;
      own = own + Pits::ones(last + 1);
    }
    if (last < store && own[last] == 1) {
      const int opposite = store - 1 - last;
      if (const int taken = other[opposite]; taken > 0 || variant_.capture == Capture::empty) {
        own = own - Pits::only(last, 1);
        other = other - Pits::only(opposite, taken);
        banked += 1 + taken;
      }
    }
    return {own, other, banked, last == store};
  }

  /// The state after a sowing, with the rows left as they are.
  static State after(const State& state, const Sowing& sown) {
    const auto store = static_cast<std::int16_t>(state.own_store + sown.banked);
    if (sown.moves_again) return {sown.own, sown.other, store, state.other_store, state.turn};
    return {sown.other, sown.own, state.other_store, store, opponent(state.turn)};
  }

  State play(const State& state, Move pit) const {
    State next = after(state, sow(state.own, state.other, pit));
    if (result(next)) {
      next.own_store += std::exchange(next.own, {}).stones();
      next.other_store += std::exchange(next.other, {}).stones();
    }
    return next;
  }

  auto key(const State& state) const {
    const std::array<Pits, 3> parts = {state.own, state.other, {rest_of_key(state)}};
    return std::bit_cast<std::array<std::uint64_t, sizeof parts / 8>>(parts);
  }

  std::string move_name(const State&, Move pit) const { return std::to_string(pit + 1); }

  Result<Move> parse_move(const State& state, std::string_view text) const {
    const std::optional<int> number = detail::parse_integer(text);
    if (!number || *number < 1 || *number > pits()) {
      return Error{detail::in_quotes(text) + " is not a pit: each side numbers its own from 1 to " +
                   std::to_string(pits())};
    }
    if (state.own[*number - 1] > 0) return static_cast<Move>(*number - 1);
    return Error{std::string(state.turn == Player::first ? "south" : "north") + "'s pit " +
                 std::to_string(*number) + " is empty"};
  }

  Result<State> read(const Setup& setup) const {
    const Result<Layout> layout = Layout::read(setup);
    if (!layout) return layout.error();
    const Layout::Side& own = layout->sides[layout->turn == Player::first ? 0 : 1];
    const Layout::Side& other = layout->sides[layout->turn == Player::first ? 1 : 0];
    State state{.own_store = static_cast<std::int16_t>(own.store),
                .other_store = static_cast<std::int16_t>(other.store),
                .turn = layout->turn};
    for (int pit = 0; pit < std::ssize(own.pits); ++pit) {
      state.own = state.own + Pits::only(pit, own.pits[pit]);
      state.other = state.other + Pits::only(pit, other.pits[pit]);
    }
    return state;
  }

  Setup write(const State& state) const { return layout_of(state).write(); }
  Picture picture(const State& state) const { return layout_of(state).picture(); }
  std::vector<Cell> move_cells(const State& state, Move pit) const {
    return {cell_of_pit(pits(), state.turn, pit)};
  }

 private:
  static std::uint64_t rest_of_key(const State& state) {
    return static_cast<std::uint64_t>(state.own_store) << 32 |
           static_cast<std::uint64_t>(state.other_store) << 8 |
           static_cast<std::uint64_t>(state.turn);
  }

  Layout layout_of(const State& state) const {
    Layout layout{{{{{}, state.own_store}, {{}, state.other_store}}}, state.turn};
    for (int pit = 0; pit < pits(); ++pit) {
      layout.sides[0].pits.push_back(state.own[pit]);
      layout.sides[1].pits.push_back(state.other[pit]);
    }
    if (state.turn == Player::second) std::swap(layout.sides[0], layout.sides[1]);
    return layout;
  }

  Variant variant_;
};

}  // namespace gamesolve::kalah
