#pragma once

#include <algorithm>
#include <cstdlib>

#include "gamesolve/games/connect4/follow_up.hpp"
#include "gamesolve/games/connect4/rules.hpp"
#include "gamesolve/search/hints.hpp"

namespace gamesolve::connect4 {

#ifdef TUNE
extern int tune[32];
#define T(i, v) tune[i]
#else
#define T(i, v) v
#endif

template <class Shape>
class HintedRules : public Rules<Shape> {
 public:
  using Base = Rules<Shape>;
  using Base::board;
  using Base::win_after;
  using typename Base::Bits;
  using typename Base::Move;
  using typename Base::State;
  using Nodes = Children<State, Move, Shape::most_columns>;
  static constexpr int key_bits = Shape::key_bits;
  static constexpr int score_limit = 63;

  using Base::Base;
  static Result<HintedRules> create(const Setup& setup) { return HintedRules(*read_size(setup)); }

  Bounds score_range(const State& state) const {
    return {-win_after(state.count + 1), win_after(state.count)};
  }

  Verdict<Move> expand(const State& state, Score target, Nodes& children) const {
    if (const Bits wins = state.threats & board().playable(state.filled); wins != 0) {
      return {win_after(state.count), column_of(wins)};
    }
    // Any other move loses at once.
    Bits cells = safe_cells(state);
    Verdict<Move> verdict{-win_after(state.count + 1),
                          column_of(cells != 0 ? cells : longest_defence(state))};
    if (verdict.score >= target) return verdict;

    for (; cells != 0; cells &= cells - 1) {
      const Move move = column_of(cells);
      State next = this->put(state, lowest(cells));
      bool same_side = false;
      // A run of forced moves is played out here, which spares the table and shows its end.
      Bits replies = safe_cells(next);
      while (replies != 0 && !several(replies)) {
        next = this->put(next, replies);
        replies = safe_cells(next);
        same_side = !same_side;
      }
      const Bounds later = quiet_bounds(next, replies, same_side ? target : 1 - target);
      const Bounds known = same_side ? later : Bounds{-later.upper, -later.lower};
      if (known.lower >= target) return {known.lower, move};
      if (known.upper < target) {
        verdict.score = std::max(verdict.score, known.upper);
      } else {
        children.push_back({next, move, {same_side, 0}, 0});
      }
    }
    return verdict;
  }

  void order(const State& state, Score /*target*/, Nodes& children) const {
    for (auto& child : children) child.priority = promise(state, child);
  }

  Score evaluate(const State& state) const {
    const Bits other = state.other();
    const Bits empty = board().layout.cells ^ state.filled;
    const auto worth = [&](Bits stones, Bits threats) {
      const auto lines = board().fours(stones | empty) & board().lines_through(stones);
      int sum = 12 * count(threats);
      for (int direction = 0; direction < 4; ++direction) sum += count(lines.lane(direction));
      return sum;
    };
    return worth(state.mover, state.threats) - worth(other, state.perils);
  }

  auto table_key(const State& state) const {
    const Bits code =
        this->code(T(0, 1) ? state.mover & telling_stones(state) : state.mover, state.filled);
    return Base::as_key(state.count <= T(1, most_mirrored) ? std::min(code, board().mirrored(code))
                                                           : code);
  }

  int move_code(const State& state, Move move) const {
    if (state.count > T(1, most_mirrored)) return move;
    const Bits code = this->code(state.mover & telling_stones(state), state.filled);
    return board().mirrored(code) < code ? board().columns() - 1 - move : move;
  }

  bool worth_sharing(const State& state) const { return board().area() - state.count >= 16; }

 protected:
  int promise(const State& state, const Child<State, Move>& child) const {
    const State& next = child.state;
    const Bits own = child.step.same_side ? next.threats : next.perils;
    const Bits theirs = child.step.same_side ? next.perils : next.threats;
    const Bits useful = own & ~board().above(theirs);
    const Bits near = board().playable(next.filled) << 1;
    const Bits good_rows = (board().area() - state.count) % 2 != 0 ? board().layout.top_parity
                                                                   : ~board().layout.top_parity;
    return T(2, 16) * count(useful) + T(3, 8) * count(useful & near) +
           T(4, 8) * count(useful & good_rows) - T(5, 0) * count(theirs) +
           T(6, 0) * (next.count - state.count > 1) -
           T(7, 1) * std::abs(2 * child.move + 1 - board().columns());
  }

 private:
  /// Later on, a search seldom meets both a position and its mirror image.
  static constexpr int most_mirrored = 14;

  Move column_of(Bits cells) const { return static_cast<Move>(board().column_of(cells)); }

  /// The moves that leave the other side no four to make at once.
  Bits safe_cells(const State& state) const {
    const Bits playable = board().playable(state.filled);
    const Bits forced = playable & state.perils;
    const Bits open = forced == 0 ? playable : several(forced) ? 0 : forced;
    return open & ~(state.perils >> 1);
  }

  /// Where all moves lose equally, people expect a block.
  Bits longest_defence(const State& state) const {
    const Bits playable = board().playable(state.filled);
    return (playable & state.perils) != 0 ? playable & state.perils : playable;
  }

  /// For a state whose mover has no four to make at once.
  Bounds quiet_bounds(const State& state, Bits safe, Score target) const {
    if (safe == 0) return Bounds::exactly(-win_after(state.count + 1));
    Bounds bounds{-win_after(state.count + 3), win_after(state.count + 2)};
    if (bounds.decide(target)) return bounds;
    const Score ceiling = FollowUp<Shape>(*this).ceiling(state, target);
    if (ceiling < target) bounds.upper = ceiling;
    return bounds;
  }

  /// The stones whose colour can still matter. Walking from an empty cell along a line, that is
  /// the first two, and the third only if those two are alike: otherwise no four holds all three.
  Bits telling_stones(const State& state) const {
    using Rays = typename Board<Shape>::Rays;
    const auto one = board().along(1);
    const Rays empty = Rays::all(board().layout.cells ^ state.filled);
    const Rays filled = Rays::all(state.filled);
    const Rays mover = Rays::all(state.mover);
    const Rays unlike_next = mover ^ (mover >> one);
    const Rays first_up = (empty << one) & filled;
    const Rays first_down = (empty >> one) & filled;
    const Rays second_down = (first_down >> one) & filled;
    const Rays third_up = first_up.without(unlike_next) << board().along(2);
    const Rays third_down = second_down.without(unlike_next) >> one;
    return (first_up | first_down | (first_up << one) | second_down | third_up | third_down)
        .joined();
  }
};

}  // namespace gamesolve::connect4
