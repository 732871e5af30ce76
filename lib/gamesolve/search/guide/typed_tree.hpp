#pragma once

#include <optional>

#include "gamesolve/search/alpha_beta.hpp"
#include "gamesolve/search/dfpn.hpp"
#include "gamesolve/search/guide/input.hpp"

namespace gamesolve::detail::guide {

template <class R>
class TypedTree final : public Tree {
 public:
  using State = StateOf<R>;

  explicit TypedTree(const Knowledge<R>& known) : known_(known), rules_(known.rules) {}

  Scoring scoring() const override { return scoring_of<R>; }
  Duties duties() const override { return {LearnsOrder<R>, TriesDfpn<R>, LearnsEvaluation<R>}; }

  std::vector<Word> start() const override {
    if (rules_.result(rules_.start())) return {};
    return question_of(rules_, rules_.start(), 1).input;
  }

  void play_all(Input input, Branches& moves) const override {
    const State state = state_of<R>(input);
    for (const auto& move : hinted::legal_moves(rules_, state)) play(state, move, moves);
  }

  void play_one(Input input, Random& random, Branches& moves) const override {
    const State state = state_of<R>(input);
    const MoveList<R> legal = hinted::legal_moves(rules_, state);
    play(state, legal[random.below(legal.size())], moves);
  }

  bool expand([[maybe_unused]] Input input, [[maybe_unused]] Score target,
              [[maybe_unused]] Branches& moves) const override {
    if constexpr (LearnsOrder<R>) {
      ChildrenOf<R> children;
      if (hinted::expand(rules_, state_of<R>(input), target, children).score >= target) return true;
      for (const auto& child : children)
        known_.table.prefetch(hinted::address(rules_, child.state));
      for (const auto& child : children) {
        const Bounds known = known_.find(child.state, hinted::address(rules_, child.state)).bounds;
        add(input_of(rules_, child.state, child.step.forward(target), moves.detail),
            {child.step, child.step.back(known)}, moves);
      }
    }
    return false;
  }

  Search alpha_beta() const override {
    if constexpr (LearnsOrder<R>) {
      const auto own = std::make_shared<OwnAlphaBeta>(known_);
      return [own](const Question& question, const Order& order, std::uint64_t budget) {
        own->search.learned.use(order);
        const Query unlimited;
        Monitor monitor(unlimited);
        own->known.table.reserve(2 * own->nodes, [] { return false; });
        own->threads.run(1, budget, monitor, [&](int /*index*/) {
          own->search.search(state_of<R>(question.input), question.target, false, false);
        });
        const std::uint64_t nodes = own->search.take_nodes();
        own->nodes += nodes;
        return nodes;
      };
    }
    return {};
  }

  Search proof_numbers() const override {
    if constexpr (TriesDfpn<R>) {
      return [own = std::make_shared<Dfpn<R>>(rules_, own_memory, &known_)](
                 const Question& question, const Order& /*order*/, std::uint64_t budget) {
        std::uint64_t nodes = 0;
        own->test(state_of<R>(question.input), question.target, budget, nodes, {});
        return nodes;
      };
    }
    return {};
  }

 private:
  static constexpr std::size_t own_memory = std::size_t{1} << 20;

  struct OwnAlphaBeta {
    explicit OwnAlphaBeta(const Knowledge<R>& shared)
        : known(shared.rules, own_memory, {}), search(known, threads, &shared) {}

    Knowledge<R> known;
    SearchThreads threads;
    AlphaBeta<R> search;
    std::uint64_t nodes = 0;
  };

  [[gnu::noinline]] void play(const State& state, const typename R::Move& move,
                              Branches& moves) const {
    const State next = rules_.play(state, move);
    const Step step = step_between(rules_, state, next);
    const std::optional<Score> over = final_score(rules_, next);
    add(input_of(rules_, next, 1, over ? MoveDetail::none : moves.detail),
        {step, over ? step.back(Bounds::exactly(*over)) : Bounds{}}, moves);
  }

  static void add(const InputOf<R>& input, Branches::Branch branch, Branches& moves) {
    moves.inputs.insert(moves.inputs.end(), input.begin(), input.end());
    moves.branches.push_back(branch);
  }

  const Knowledge<R>& known_;
  const R& rules_;
};

}  // namespace gamesolve::detail::guide
