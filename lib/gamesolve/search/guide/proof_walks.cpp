#include "gamesolve/search/guide/proof_walks.hpp"

namespace gamesolve::detail::guide {
namespace {

using learning::Label;
using learning::Prospect;

constexpr int longest_walk = 200;
constexpr float overlap = 1.7F;

Outputs gradient_of(const Outputs& predicted, const Outputs& label) {
  const float chance = label[0];
  const auto work_gradient = [&](int output, float likelihood) {
    return learning::huber(predicted[output], label[output], 1.5F).gradient * likelihood / 2;
  };
  return {learning::sigmoid(predicted[0]) - chance, work_gradient(1, chance),
          work_gradient(2, 1 - chance)};
}

}  // namespace

ProofWalks::ProofWalks(const Tree& tree, const Network& first)
    : student(first, gradient_of,
              {.learning_rate = 0.02F, .batch = 48, .buffer = 4096, .annealing = 1e5F}),
      tree_(tree),
      random_(first.samples),
      moves_{first.features.detail()},
      path_(longest_walk + 1) {}

int ProofWalks::descend(const Question& from) {
  reader_.use(student.recent());
  path_[0].question = from;
  for (int depth = 0; depth < longest_walk; ++depth) {
    Node& node = path_[depth];
    const Score target = node.question.target;
    node.prospects.clear();
    moves_.clear();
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
      label = learning::back_up(node.prospects, overlap);
    }
    student.learn(node.question.input, {label.chance, label.success_work, label.failure_work});
  }
  return length;
}

int ProofWalks::learn_near_value(Question& from) {
  const int length = learn(from);
  const bool reaches = learning::sigmoid(reader_.value(from.input.data())) > random_.fraction();
  const int farthest = tree_.scoring() == Scoring::margin ? max_score - 1 : 1;
  from.target = std::clamp(from.target + (reaches ? 1 : -1), 1 - farthest, farthest);
  from.input.back() =
      context_of(tree_.scoring(), static_cast<Player>(side_of(from.input)), from.target);
  return length;
}

std::vector<Question> ProofWalks::sample(const Question& from) {
  std::vector<Question> questions;
  for (int depth = descend(from) - 1; depth >= 0; --depth)
    questions.push_back(path_[depth].question);
  return questions;
}

}  // namespace gamesolve::detail::guide
