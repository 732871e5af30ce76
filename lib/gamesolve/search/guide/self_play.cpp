#include "gamesolve/search/guide/self_play.hpp"

#include "gamesolve/learning/losses.hpp"

namespace gamesolve::detail::guide {
namespace {

constexpr int longest_game = 400;
constexpr int longest_random_opening = 9;
constexpr double exploring = 0.1;
constexpr int wide = 26;
constexpr int sampled_moves = 12;

Outputs by_points(const Outputs& predicted, const Outputs& label) {
  return {learning::sigmoid(predicted[0]) - label[0]};
}

Outputs by_score(const Outputs& predicted, const Outputs& label) {
  return {learning::huber(predicted[0], label[0], 1).gradient};
}

}  // namespace

SelfPlay::SelfPlay(const Tree& tree, const Network& first, int usual_moves)
    : student(first, tree.scoring() == Scoring::margin ? by_score : by_points,
              {.learning_rate = 0.006F, .batch = 128, .buffer = 32768, .annealing = 3e5F}),
      tree_(tree),
      by_margin_(tree.scoring() == Scoring::margin),
      is_wide_(usual_moves >= wide),
      scale_(static_cast<float>(first.scale)),
      random_(first.samples),
      moves_{first.features.detail()},
      turns_(longest_game + 1) {}

float SelfPlay::value_of(int move) {
  const auto& [step, known] = moves_.branches[move];
  if (known.exact()) {
    return by_margin_ ? static_cast<float>(known.lower) / scale_
                      : static_cast<float>(static_cast<int>(outcome_of(known.lower)) + 1) / 2;
  }
  const float output = reader_.value(moves_.input(move).data());
  const float value = by_margin_ ? output : learning::sigmoid(output);
  return step.same_side ? value : reversed(value);
}

int SelfPlay::learn(Input from) {
  reader_.use(student.recent());
  // A search meets bad moves far more often than a game does.
  const int random_opening = random_.below(longest_random_opening + 1);
  turns_[0].input.assign(from.begin(), from.end());
  int length = 0;
  for (bool over = false; !over && length < longest_game; ++length) {
    Turn& turn = turns_[length];
    moves_.clear();
    for (int i = 0; is_wide_ && i < sampled_moves; ++i) tree_.play_one(turn.input, random_, moves_);
    if (!is_wide_) tree_.play_all(turn.input, moves_);
    int move = 0;
    for (int i = 0; i < moves_.size(); ++i) {
      const float value = value_of(i);
      if (i > 0 && value <= turn.best) continue;
      turn.best = value;
      move = i;
    }
    turn.explores = length < random_opening || (!is_wide_ && random_.fraction() < exploring);
    if (turn.explores) move = random_.below(moves_.size());
    turn.chosen = value_of(move);
    turn.same_side = moves_.branches[move].step.same_side;
    over = moves_.branches[move].known.exact();
    turns_[length + 1].input.assign(moves_.input(move).begin(), moves_.input(move).end());
  }

  const float lambda = is_wide_ ? 0.87F : 0.65F;
  float label = 0;
  for (int ply = length - 1; ply >= 0; --ply) {
    const Turn& turn = turns_[ply];
    const float later = turn.same_side ? label : reversed(label);
    label = turn.best;
    if (ply + 1 < length && !turn.explores) label += lambda * (later - turn.chosen);
    if (!by_margin_) label = std::clamp(label, 0.0F, 1.0F);
    student.learn(turn.input, {label});
  }
  return length;
}

}  // namespace gamesolve::detail::guide
