#pragma once

#include <algorithm>
#include <climits>

#include "gamesolve/games/connect4/evaluation.hpp"
#include "gamesolve/games/connect4/features.hpp"
#include "gamesolve/games/connect4/follow_up.hpp"
#include "gamesolve/games/connect4/rules.hpp"
#include "gamesolve/games/connect4/waiting.hpp"
#include "gamesolve/search/estimate_hints.hpp"
#include "gamesolve/search/hints.hpp"

namespace gamesolve::connect4 {

template <class Shape, const FeatureWeights& Weights = trained_weights>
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
  static constexpr bool orders_cheaply = true;

  using Base::Base;
  static Result<HintedRules> create(const Setup& setup) { return HintedRules(*read_size(setup)); }

  Bounds score_range(const State& state) const {
    return {-win_after(state.count + 1), win_after(state.count)};
  }

  [[gnu::flatten]] Verdict<Move> expand(const State& state, Score target, Nodes& children) const {
    const Bits playable = board().playable(state.filled);
    if (const Bits wins = state.threats & playable; wins != 0) {
      return {win_after(state.count), column_of(wins)};
    }
    // Any other move loses at once. If all do, people still expect a block.
    Bits safe = safe_cells(state);
    Verdict<Move> verdict{-win_after(state.count + 1)};
    if (verdict.score >= target) {
      const Bits blocks = playable & state.perils;
      return {verdict.score, column_of(safe != 0 ? safe : blocks != 0 ? blocks : playable)};
    }

    const Bits idle = safe & ~board().columns_of(live_cells(state));
    safe ^= idle & (idle - 1);

    // Most moves make no threat, and so need no search for threats.
    const Bits empty = board().layout.cells ^ state.filled;
    const Bits makers = safe & board().threat_makers(state.mover, empty);
    for (Bits cells = makers; cells != 0; cells &= cells - 1) {
      if (judge(this->put(state, lowest(cells)), column_of(cells), target, verdict, children))
        return verdict;
    }
    for (Bits cells = safe ^ makers; cells != 0; cells &= cells - 1) {
      if (judge(this->put(state, lowest(cells), state.threats), column_of(cells), target, verdict,
                children))
        break;
    }
    return verdict;
  }

  [[gnu::flatten]] void order(const State& state, Score target, Nodes& children) const {
    order_by_features(board(), state, Weights[target > 0], children);
  }

  bool looks_up_children(const State& state, Score target) const {
    return horizon(state, target) > last_plies + 1;
  }
  /// So near the end, a trip to the table costs more than it saves.
  bool near_end(const State& state, Score target) const {
    return horizon(state, target) <= last_plies;
  }

  Score finish(const State& state, Score target, std::uint64_t& nodes) const {
    ++nodes;
    Nodes children;
    Score best = expand(state, target, children).score;
    if (best >= target) return best;
    if (children.size() > 1) order(state, target, children);
    for (int left = children.size(); left > 0 && best < target; --left) {
      auto& child = *std::ranges::max_element(children, {}, &Child<State, Move>::priority);
      child.priority = INT_MIN;
      const bool same_side = child.step.same_side;
      const Score later = finish(child.state, same_side ? target : 1 - target, nodes);
      best = std::max(best, same_side ? later : -later);
    }
    return best;
  }

  auto table_key(const State& state) const {
    const Bits code = this->code(state.mover, state.filled);
    return Base::as_key(state.count <= most_mirrored ? std::min(code, board().mirrored(code))
                                                     : code);
  }

  int move_code(const State& state, Move move) const {
    return state.count > most_mirrored || table_key(state) == this->key(state)
               ? move
               : board().columns() - 1 - move;
  }

  bool worth_sharing(const State& state) const {
    return state.expected_work >= 4 * State::work_unit && board().area() - state.count >= 18;
  }

  [[gnu::noinline]] Score evaluate(const State& state) const {
    return trained_evaluation()(board(), state);
  }

  bool is_forced(const State& state) const {
    return (board().playable(state.filled) & state.perils) != 0;
  }

  /// A four, or else the safe moves: central ones and those that make a threat first.
  void rank_moves(const State& state, RankedMoves<Base>& moves) const {
    const Bits playable = board().playable(state.filled);
    Bits cells =
        (playable & state.threats) != 0 ? lowest(playable & state.threats) : safe_cells(state);
    if (cells == 0) cells = lowest(is_forced(state) ? playable & state.perils : playable);
    const Bits makers = board().threat_makers(state.mover, board().layout.cells ^ state.filled);
    for (; cells != 0; cells &= cells - 1) {
      const Move column = column_of(cells);
      const int inward = std::min<int>(column, board().columns() - 1 - column);
      moves.push_back({column, 300 * inward + 600 * int{(makers & lowest(cells)) != 0}});
    }
  }

 private:
  /// Later on, a search seldom meets both a position and its mirror image.
  static constexpr int most_mirrored = 16;
  static constexpr int last_plies = 5;

  Move column_of(Bits cells) const { return static_cast<Move>(board().column_of(cells)); }

  /// About how many plies decide whether the target is reached.
  int horizon(const State& state, Score target) const {
    return board().area() + 2 - 2 * std::max(target, 1 - target) - state.count;
  }

  /// The moves that leave the other side no four to make at once.
  Bits safe_cells(const State& state) const {
    const Bits playable = board().playable(state.filled);
    const Bits forced = playable & state.perils;
    const Bits open = forced == 0 ? playable : several(forced) ? 0 : forced;
    return open & ~(state.perils >> 1);
  }

  /// The empty cells that may be part of the game's first four. A move in a column that has none
  /// only passes the turn, so one such is as good as another.
  Bits live_cells(const State& state) const {
    const Bits threats = state.threats;
    const Bits perils = state.perils;
    const Bits last = (threats & (perils | threats << 1)) | (perils & perils << 1);
    const Bits reached = board().layout.cells & ~state.filled & ~board().above(last);
    const auto lines = board().fours(state.mover | (reached & ~threats)) |
                       board().fours(state.other() | (reached & ~perils));
    return threats | perils | (reached & board().cells_of(lines));
  }

  /// Adds the position after a safe move to the verdict or the children. True if that reaches the
  /// target.
  bool judge(State next, Move move, Score target, Verdict<Move>& verdict, Nodes& children) const {
    // A run of forced moves is played out here, which spares the table and shows its end.
    bool same_side = false;
    Bits replies = safe_cells(next);
    while (replies != 0 && !several(replies)) {
      next = this->put(next, replies);
      replies = safe_cells(next);
      same_side = !same_side;
    }
    const Score asked = same_side ? target : 1 - target;
    const Bounds later = quiet_bounds(next, replies, asked);
    if (!later.decide(asked)) {
      children.push_back({next, move, {same_side, 0}, 0});
      return false;
    }
    const Score score = same_side ? later.answer(asked) : -later.answer(asked);
    verdict = {std::max(verdict.score, score), move};
    return score >= target;
  }

  /// For a state whose mover has no four to make at once.
  Bounds quiet_bounds(const State& state, Bits safe, Score target) const {
    if (safe == 0) return Bounds::exactly(-win_after(state.count + 1));
    Bounds bounds{-win_after(state.count + 3), win_after(state.count + 2)};
    if (bounds.decide(target)) return bounds;
    Score ceiling = target;
    if (target == bounds.upper && target > 0) {
      if (!may_win_in_three(state, safe)) ceiling = target - 1;
    } else {
      ceiling = FollowUp<Shape>(board(), state, target).ceiling();
      if (ceiling == target && target > 0) {
        ceiling = Waiting<Shape>(*this, state, target).ceiling();
      }
    }
    if (ceiling < target) bounds.upper = ceiling;
    return bounds;
  }

  /// A win in three plies starts with a new threat or by playing under an old one, unless the
  /// other side runs out of safe moves.
  bool may_win_in_three(const State& state, Bits safe) const {
    const Bits empty = board().layout.cells ^ state.filled;
    const Bits playable = board().playable(state.filled);
    const Bits forcing = board().threat_makers(state.mover, empty) | state.threats >> 1;
    return (safe & forcing) != 0 || !several(playable & ~(state.threats >> 1));
  }
};

}  // namespace gamesolve::connect4
