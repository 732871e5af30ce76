#pragma once

#include <bit>
#include <vector>

#include "gamesolve/search/guide/input.hpp"
#include "gamesolve/search/guide/knobs.hpp"
#include "gamesolve/search/guide/network.hpp"
#include "gamesolve/search/move_history.hpp"

namespace gamesolve::detail::guide {

/// One thread's order of moves in a game that gives none.
template <class R>
class LearnedOrder {
 public:
  using State = StateOf<R>;

  void use(const Order& order) {
    by_history_ = order.by_history;
    reader_.use(order.network);
  }

  void order(const R& rules, const State& state, Score target, ChildrenOf<R>& children, int depth) {
    const int ply = depth % MoveHistory::most_plies;
    for (auto& child : children) {
      int priority = 0;
      if (by_history_) {
        const int code = MoveHistory::code_of(child.move, rules.turn(state));
        priority = history_.bonus(code, ply) * hw + (counters_[played_[ply]] == code ? cw : 0);
      }
      if (reader_) {
        priority += reader_.priority(input_of(rules, child.state, child.step.forward(target), reader_.reads_moves()).data(),
                                     child.step.same_side);
      }
      child.priority = priority;
    }
  }

  void play(const R& rules, const State& state, const typename R::Move& move, int depth) {
    if (by_history_) played_[(depth + 1) % MoveHistory::most_plies] = MoveHistory::code_of(move, rules.turn(state));
  }
  void record(bool cuts_off, std::uint64_t nodes, int depth) {
    if (!by_history_) return;
    const int code = played_[(depth + 1) % MoveHistory::most_plies];
    const int ply = depth % MoveHistory::most_plies;
    const int weight = 1 + std::bit_width(nodes) / 2;
    if (cuts_off) {
      history_.reward(code, ply, weight);
      counters_[played_[ply]] = code;
    } else if (pen) {
      history_.penalize(code, weight);
    }
  }

  bool has_network() const { return bool(reader_); }
  float early = KNOB(EARLY, 0);
  std::vector<Question> path;

 private:
  float hw = KNOB(HW, 0.5);
  int cw = KNOB(CW, 300);
  bool pen = KNOB(PEN, 1);
  bool by_history_ = false;
  Reader reader_;
  MoveHistory history_;
  std::array<std::int16_t, 8192> counters_{};
  std::array<int, MoveHistory::most_plies> played_{};
};

}  // namespace gamesolve::detail::guide
