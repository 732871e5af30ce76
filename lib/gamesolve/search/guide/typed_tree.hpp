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
      add(moves, input_of(rules_, next, 1, moves.with_moves && !over),
 {step, over ? step.back(Bounds::exactly(*over)) : Bounds{}});
    }
  }

  bool expand(Input input, Score target, Branches& moves) const override {
    ChildrenOf<R> children;
    if (hinted::expand(rules_, state_of<R>(input), target, children).score >= target) return true;
    clear(moves);
    if (KNOB(TT, 1)) for (const auto& child : children) known_.table.prefetch(hinted::address(rules_, child.state));
    for (const auto& child : children) {
      const Bounds known = KNOB(TT, 1) ? known_.find(child.state, hinted::address(rules_, child.state)).bounds : Bounds{};
      add(moves, input_of(rules_, child.state, child.step.forward(target), moves.with_moves), {child.step, child.step.back(known)});
    }
    return false;
  }

  Search trial(const Order& order) const override {
    const auto own = std::make_shared<Trial>(rules_);
    own->search.learned.use(order);
    return [own](const Question& question, std::uint64_t budget) {
      const Query unlimited;
      Monitor monitor(unlimited);
      own->threads.run(1, budget, monitor, [&](int /*index*/) {
        own->search.search(state_of<R>(question.input), question.target, false, false);
      });
      return own->search.take_nodes();
    };
  }

 private:
  struct Trial {
    explicit Trial(const R& rules) : known(rules, 0, {}), search(known, threads) {}

    Knowledge<R> known;
    SearchThreads threads;
    AlphaBeta<R> search;
  };

  static void clear(Branches& moves) {
    moves.width = std::tuple_size_v<InputOf<R>>;
    moves.inputs.clear();
    moves.branches.clear();
  }

  static void add(Branches& moves, const InputOf<R>& input, Branches::Branch branch) {
    moves.inputs.insert(moves.inputs.end(), input.begin(), input.end());
    moves.branches.push_back(branch);
  }

  const Knowledge<R>& known_;
  const R& rules_;
};

}  // namespace gamesolve::detail::guide
