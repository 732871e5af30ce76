#include "gamesolve/games/mnk/exactly_five.hpp"

#include <algorithm>

#include "gamesolve/games/mnk/evaluation.hpp"
#include "gamesolve/search/make_game.hpp"

namespace gamesolve::mnk {
namespace {

/// Freestyle's proofs count on a stone never spoiling its owner's line, so only its estimates
/// serve.
class StandardRules : public Rules<7> {
  using Freestyle = Rules<7>;

 public:
  StandardRules(Size size, int k) : Freestyle(size, k), lines_(size, k) {}

  static Result<StandardRules> create(const Setup& setup) {
    const Result<Size> size = setup.size({15, 15}, {1, 1}, {max_side, max_side});
    if (!size) return size.error();
    const Result<int> k = setup.number("k", 5, 1, max_side);
    if (!k) return k.error();
    return StandardRules(*size, *k);
  }

  Options options() const {
    return {{"size", {to_string(size())}}, {"k", {std::to_string(k())}}, {"rule", {"standard"}}};
  }

  State play(const State& state, Move move) const {
    return {state.other, state.own.with(move), completes_exact_line(state.own, move)};
  }

  Result<State> read(const Setup& setup) const {
    // Under rules that nobody can win by, only the counts and the turn are checked.
    Result<State> state = Freestyle(size(), max_side + 1).read(setup);
    if (!state) return state;
    const Cells winning = stones_in_exact_lines(state->other);
    state->lost = !winning.empty();
    bool ends_at_once = !state->lost;
    for (const int last : winning)
      ends_at_once = ends_at_once || stones_in_exact_lines(state->other.without(last)).empty();
    if (ends_at_once && stones_in_exact_lines(state->own).empty()) return state;
    return Error{"play went on after a winning line was made", setup.board_place()};
  }

  [[gnu::noinline]] Score evaluate(const State& state) const {
    return trained_evaluation()(threats(state));
  }
  [[gnu::noinline]] void rank_moves(const State& state, RankedMoves<Freestyle>& moves) const {
    threats(state).rank_moves(moves);
  }

 private:
  Threats<7> threats(const State& state) const {
    Threats<7> found(lines_, state, empty_cells(state));
    found.confirm_wins(
        [this](const Cells& stones, int cell) { return completes_exact_line(stones, cell); });
    return found;
  }

  bool completes_exact_line(const Cells& stones, int cell) const {
    return std::ranges::any_of(directions, [&](const std::array<int, 2>& step) {
      int length = 1;
      for (const int sign : {1, -1}) {
        for (Cell next = size().cell_at(cell);; ++length) {
          next = {Row{next.row.index + sign * step[0]}, Column{next.column.index + sign * step[1]}};
          if (!size().contains(next) || !stones.has(size().index_of(next))) break;
        }
      }
      return length == k();
    });
  }

  Cells stones_in_exact_lines(const Cells& stones) const {
    Cells found;
    for (const int cell : stones) {
      if (completes_exact_line(stones, cell)) found |= Cells::of(cell);
    }
    return found;
  }

  Lines<7> lines_;
};

}  // namespace

Result<Record> open_standard(const Game::Info& info, const Setup& setup) {
  return open_with<StandardRules>(info, setup);
}

}  // namespace gamesolve::mnk
