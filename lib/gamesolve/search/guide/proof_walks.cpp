#include "gamesolve/search/guide/proof_walks.hpp"

#include "gamesolve/search/guide/knobs.hpp"

namespace gamesolve::detail::guide {
namespace {

using learning::Label;
using learning::Prospect;

constexpr int longest_walk = 200;

Outputs gradient_of(const Outputs& predicted, const Outputs& label) {
  const float chance = label[0];
  const float weight = KNOB(WW, 0.5);
  return {learning::sigmoid(predicted[0]) - chance,
          learning::huber(predicted[1], label[1], 1.5F).gradient * weight * (chance + KNOB(WF, 0)),
          learning::huber(predicted[2], label[2], 1.5F).gradient * weight * (1 - chance + KNOB(WF, 0))};
}

}  // namespace

ProofWalks::ProofWalks(const Tree& tree, const Features& features, const Network* known)
    : student(features, gradient_of, known), tree_(tree), path_(longest_walk + 1) {
  moves_.with_moves = features.reads_moves();
  reader_.use(student.network());
}

int ProofWalks::descend(const Question& from) {
  path_[0].question = from;
  for (int depth = 0; depth < longest_walk; ++depth) {
    Node& node = path_[depth];
    const Score target = node.question.target;
    node.prospects.clear();
    last_reaches_ = tree_.expand(node.question.input, target, moves_);
    if (last_reaches_ || moves_.size() == 0) return depth + 1;
    for (int i = 0; i < moves_.size(); ++i) {
      const auto& [step, known] = moves_.branches[i];
      const learning::Forecast own = reader_.forecast(moves_.input(i).data());
      Prospect& prospect = node.prospects.emplace_back(step.same_side ? own : own.reversed(), i);
      if (known.decide(target)) prospect.chance = known.lower >= target ? 1 : 0;
    }
    const int index = learning::choose(node.prospects, random_).index;
    const auto& [step, known] = moves_.branches[index];
    node.followed = index;
    node.same_side = step.same_side;
    node.is_proven = known.decide(target);
    const Input next = moves_.input(index);
    path_[depth + 1].question.input.assign(next.begin(), next.end());
    path_[depth + 1].question.target = step.forward(target);
  }
  return longest_walk;
}

int ProofWalks::learn(const Question& from) {
  const int length = descend(from);
  Label label{.chance = last_reaches_ ? 1.0F : 0.0F};
  for (int depth = length - 1; depth >= 0; --depth) {
    Node& node = path_[depth];
    if (!node.prospects.empty()) {
      Prospect& followed = node.prospects[node.followed];
      const float chance = followed.chance;
      if (depth + 1 < length) followed.blend(node.same_side ? label : label.reversed());
      if (node.is_proven) followed.chance = chance;
      label = learning::back_up(node.prospects, KNOB(OVERLAP, 1.3));
    }
    student.learn(node.question.input, {label.chance, label.success_work, label.failure_work});
  }
  if ((unpublished_ += length) >= KNOB(PUB, 512)) {
    unpublished_ = 0;
    reader_.use(student.network());
  }
  return length;
}

Question ProofWalks::sample(const Question& from, float work) {
  const int length = descend(from);
  int depth = 0;
  while (depth + 1 < length && reader_.forecast(path_[depth].question.input.data()).work() > work)
    ++depth;
  return path_[depth].question;
}

}  // namespace gamesolve::detail::guide
