#pragma once

#include <bit>
#include <vector>

#include "gamesolve/search/guide/input.hpp"
#include "gamesolve/search/guide/network.hpp"
#include "gamesolve/search/move_history.hpp"

namespace gamesolve::detail::guide {

/// One thread's order of moves in a game that gives none: by the history, killer and counter-move
/// heuristics, and by a network.
template <class R>
class LearnedOrder {
 public:
  using State = StateOf<R>;

  void use(const Order& order) {
    by_history_ = order.by_history;
    reader_.use(order.network);
  }
  bool is_on() const { return by_history_ || reader_; }
  bool keeps_history() const { return by_history_; }

  /// A priority of 1024 stands for half the work.
  [[gnu::noinline]] void order(const R& rules, const State& state, Score target,
                               ChildrenOf<R>& children, int depth) {
    constexpr int counter_bonus = 300;
    constexpr int listed_step = 30;  // a steady order meets more transpositions
    const int ply = ply_of(depth);
    const int counter = counters_[played_[ply]];
    int listed = 0;
    for (auto& child : children) {
      child.priority = listed -= listed_step;
      if (by_history_) {
        const int code = MoveHistory::code_of(child.move, rules.turn(state));
        child.priority += history_.bonus(code, ply) / 2 + (code == counter ? counter_bonus : 0);
      }
      if (!reader_) continue;
      const InputOf<R> input =
          input_of(rules, child.state, child.step.forward(target), reader_.detail());
      child.priority += reader_.priority(input.data(), child.step.same_side);
    }
  }

  void play(const typename R::Move& move, Player side, int depth) {
    played_[ply_of(depth + 1)] = MoveHistory::code_of(move, side);
  }

  /// What came of the move that was last played at this depth.
  void record(bool cuts_off, std::uint64_t nodes, int depth) {
    const int code = played_[ply_of(depth + 1)];
    const int weight = 1 + static_cast<int>(std::bit_width(nodes)) / 2;
    if (!cuts_off) return history_.penalize(code, weight);
    history_.reward(code, ply_of(depth), weight);
    counters_[played_[ply_of(depth)]] = static_cast<std::int16_t>(code);
  }

  /// The large nodes that a search had open when it was stopped.
  std::vector<Question> unfinished;

 private:
  static int ply_of(int depth) { return depth & (MoveHistory::most_plies - 1); }

  bool by_history_ = false;
  Reader reader_;
  MoveHistory history_;
  std::array<std::int16_t, MoveHistory::codes> counters_{};
  std::array<int, MoveHistory::most_plies> played_{};
};

}  // namespace gamesolve::detail::guide
