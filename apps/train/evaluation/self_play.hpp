#pragma once

#include <cmath>
#include <deque>
#include <vector>

#include "../command.hpp"
#include "gamesolve/learning/linear_evaluation.hpp"
#include "gamesolve/search/iterative_deepening.hpp"

namespace gamesolve::training {

/// Fits a game's linear evaluation by TD(lambda) over the games that the depth-limited search plays
/// with it. `Game` gives:
///
///   Evaluation, Rules        the weights, and rules whose `evaluate` uses them
///   rules(weights, random)   the rules of the next game
///   opening(rules, random)   its first state
///   describe(rules, state, add), priors, nodes_per_move, samples_per_round
template <class Game>
class SelfPlay {
  using Rules = typename Game::Rules;
  using State = typename Rules::State;

 public:
  typename Game::Evaluation network{};

  explicit SelfPlay(Random& random) : random_(random) {
    for (const auto& [feature, bits] : Game::priors) layer_[feature][0] = layer_[feature][1] = bits;
    publish();
  }

  Losses train(Round round) {
    for (added_ = 0; added_ < Game::samples_per_round;) play_game();
    // Old games were played worse, but few samples would leave rare features to chance.
    const std::size_t kept = Game::samples_per_round * (1 + round.index * 2 / 3);
    while (samples_.size() > kept) samples_.pop_front();
    const double epochs = 4.0 * Game::samples_per_round / static_cast<double>(samples_.size());
    const bool is_last = round.index + 1 == round.count;
    const Losses losses =
        fit(trainer_, samples_.size(), {is_last ? 6 : std::max(epochs, 1.0), 1, 0.05F}, random_,
            [&](learning::Tape& tape, std::size_t index) { forward(tape, samples_[index]); });
    publish();
    return losses;
  }

 private:
  static constexpr float lambda = 0.85F;
  static constexpr int longest_game = 240;
  static constexpr int resigning_lead = 900;
  static constexpr int moves_per_blunder = 30;

  struct Sample {
    std::vector<std::int16_t> gains;  ///< each feature as often as it counts
    std::vector<std::int16_t> losses;
    float phase = 0;
    float target = 0;
  };
  struct Turn {
    std::optional<Sample> sample;  ///< only of a quiet state
    float expectation;
    bool is_random;
  };

  void forward(learning::Tape& tape, const Sample& sample) {
    auto& sum = tape.add(tape.embed(layer_, sample.gains),
                         tape.scale(tape.embed(layer_, sample.losses), -1));
    const learning::Loss loss =
        learning::cross_entropy(std::lerp(sum.value[1], sum.value[0], sample.phase), sample.target);
    tape.add_loss(sum, 0, loss * sample.phase);
    tape.add_loss(sum, 1, loss * (1 - sample.phase));
  }

  void publish() {
    for (int feature = 0; feature < network.feature_count; ++feature) {
      for (const int stage : {0, 1}) {
        const float weight =
            std::clamp(layer_[feature][stage] * learning::weight_per_bit, -32000.0F, 32000.0F);
        network.weights[feature][stage] = static_cast<std::int16_t>(std::lround(weight));
      }
    }
  }

  std::optional<Sample> sample_of(const Rules& rules, const State& state) {
    const int value = rules.evaluate(state);
    if (rules.is_forced(state) || std::abs(value) > 7000 ||
        detail::DepthLimited(rules, table_).value(state, 0) != value)
      return std::nullopt;
    Sample sample;
    const int phase = Game::describe(rules, state, [&](int feature, int count) {
      auto& list = count > 0 ? sample.gains : sample.losses;
      list.insert(list.end(), std::abs(count), static_cast<std::int16_t>(feature));
    });
    sample.phase = static_cast<float>(phase) / learning::opening_phase;
    return sample;
  }

  /// Random moves make the unbalanced positions that good play avoids. Turns must alternate.
  void play_game() {
    const Rules rules = Game::rules(network, random_);
    std::vector<Turn> turns;
    std::vector<std::uint64_t> past;
    table_.clear();
    State state = Game::opening(rules, random_);
    std::optional<float> last;  // for the side to move at the end
    while (!rules.result(state) && !last) {
      const std::uint64_t hash = detail::hash_of(rules, state);
      if (std::ranges::count(past, hash) > 0 || turns.size() == longest_game) break;
      past.push_back(hash);
      detail::IterativeDeepening<Rules> search(
          rules, table_, {.drawn = &past}, state,
          [](std::uint64_t nodes) { return nodes >= Game::nodes_per_move; });
      const auto& moves = search.run(detail::EstimateTable::deepest, false);
      const float expectation =
          learning::sigmoid(static_cast<float>(std::clamp(moves.front().value, -2000, 2000)) / 100);
      const bool is_random = random_.below(moves_per_blunder) == 0;
      turns.push_back({sample_of(rules, state), expectation, is_random});
      if (std::abs(moves.front().value) > resigning_lead && !is_random) last = 1 - expectation;
      state = moves[is_random ? random_.below(static_cast<int>(moves.size())) : 0].child.state;
    }
    float later = last.value_or(
        static_cast<float>(static_cast<int>(outcome_of(rules.result(state).value_or(0))) + 1) / 2);
    for (auto turn = turns.rbegin(); turn != turns.rend(); ++turn) {
      later = turn->is_random ? turn->expectation : std::lerp(turn->expectation, 1 - later, lambda);
      if (!turn->sample) continue;
      turn->sample->target = later;
      samples_.push_back(*std::move(turn->sample));
      ++added_;
    }
  }

  Random& random_;
  learning::Trainer trainer_{256, {.epsilon = 0.5F, .weight_decay = 0.002F}};
  learning::Embedding<2> layer_{
      trainer_.optimizer, Game::Evaluation::feature_count, {learning::Method::adam, 0.006F}};
  detail::EstimateTable table_{1 << 18};
  std::deque<Sample> samples_;
  std::size_t added_ = 0;
};

}  // namespace gamesolve::training
