#pragma once

#include <optional>

#include "gamesolve/search/alpha_beta.hpp"
#include "gamesolve/search/guide/input.hpp"

namespace gamesolve::detail::guide {

template <class R>
class TypedTree final : public Tree {
 public:
  using State = StateOf<R>;

  explicit TypedTree(const Knowledge<R>& known) : known_(known), rules_(known.rules) {}

  Scoring scoring() const override { return scoring_of<R>; }

  std::vector<Word> start() const override {
    if (rules_.result(rules_.start())) return {};
    return question_of(rules_, rules_.start(), 1).input;
  }

  void play_all(Input input, Branches& moves) const override {
    const State state = state_of<R>(input);
    clear(moves);
    for (const auto& move : rules_.legal_moves(state)) {
      const State next = rules_.play(state, move);
      const Step step = step_between(rules_, state, next);
      const std::optional<Score> over = final_score(rules_, next);
      add(moves, next, 1, {step, over ? step.back(Bounds::exactly(*over)) : Bounds{}});
    }
  }

  bool expand(Input input, Score target, Branches& moves) const override {
    ChildrenOf<R> children;
    if (hinted::expand(rules_, state_of<R>(input), target, children).score >= target) return true;
    clear(moves);
    if (KNOB(TT, 1)) for (const auto& child : children) known_.table.prefetch(hinted::address(rules_, child.state));
    for (const auto& child : children) {
      const Bounds known = KNOB(TT, 1) ? known_.find(child.state, hinted::address(rules_, child.state)).bounds : Bounds{};
      add(moves, child.state, child.step.forward(target), {child.step, child.step.back(known)});
    }
    return false;
  }

  std::uint64_t trial(const Question&, const Order&, std::uint64_t) override { return 0; }

 private:
  static void clear(Branches& moves) {
    moves.width = std::tuple_size_v<InputOf<R>>;
    moves.inputs.clear();
    moves.branches.clear();
  }

  void add(Branches& moves, const State& state, Score target, Branches::Branch branch) const {
    for (const Word word : input_of(rules_, state, target)) moves.inputs.push_back(word);
    moves.branches.push_back(branch);
  }

  const Knowledge<R>& known_;
  const R& rules_;
};

}  // namespace gamesolve::detail::guide
