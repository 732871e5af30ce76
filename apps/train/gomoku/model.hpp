#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "gamesolve/games/mnk/gomoku/network.hpp"
#include "gamesolve/learning/trainer.hpp"

namespace gamesolve::gomoku {

/// A searched position.
struct Sample {
  /// A point in play.
  struct Spot {
    Board::Patterns patterns;
    /// Its share of the attacker's wins or of the defender's work. Below zero if it is no move.
    float share;
    Point point;
  };

  std::vector<Spot> spots;
  Turn turn;
  float work;           ///< log2 of the nodes
  float policy_weight;  ///< 0 where the shares tell nothing
};

/// The Network, for training. A pattern's row is the sum of its own, which it shares with its
/// mirror image, and one for the shapes that it makes for both sides, which rare patterns lean on.
class Model {
 public:
  learning::Trainer trainer{256, {.weight_limit = 3.9F}};

  explicit Model(Random& random) {
    shapes_.randomize(random, 0.25);
    mixing_.randomize(random, 0.5);
    hidden_.randomize(random, 0.15);
    output_.randomize(random, 0.1);
    for (int turn = 0; turn < Network::turns; ++turn) output_bias_[turn][width] = 3;
    for (int pattern = 0; pattern < pattern_count; ++pattern) {
      rows_of_[pattern] = {
          std::min<int>(pattern, pattern_of(pattern % arm_count, pattern / arm_count)),
          shape_of(attacker, pattern) * shape_count + shape_of(defender, pattern)};
    }
  }

  void forward(learning::Tape& tape, const Sample& sample) {
    find_features(sample);
    Row sums;
    Row maxima;
    for (const Row& own : features_) {
      sums.add(own, sum_scale);
      for (int i = 0; i < Row::part_count; ++i)
        maxima.parts[i] = own.parts[i] > maxima.parts[i] ? own.parts[i] : maxima.parts[i];
    }
    learning::Vector<2 * width> pooled;
    std::ranges::copy(maxima.parts, std::ranges::copy(sums.parts, pooled.parts.begin()).out);

    auto& input = tape.source(pooled, [this, &sample, maxima](const auto& gradient) {
      backward(sample, maxima, gradient);
    });
    const int turn = static_cast<int>(sample.turn);
    auto& hidden = tape.relu(tape.bias(hidden_bias_, tape.linear(hidden_, input, turn), turn));
    auto& output = tape.bias(output_bias_, tape.linear(output_, hidden, turn), turn);
    tape.add_loss(output, width,
                  learning::huber(output.value[width], sample.work, 3) * work_weight);
    add_policy_loss(tape, sample, output);
  }

  void copy_to(Network& network) const {
    for (int pattern = 0; pattern < pattern_count; ++pattern) {
      for (int i = 0; i < Network::own_width; ++i) {
        const float weight = patterns_[rows_of_[pattern][0]][i] + shapes_[rows_of_[pattern][1]][i];
        network.rows[pattern][i] = static_cast<std::int8_t>(
            std::clamp(std::round(weight * Network::feature_scale), -127.0F, 127.0F));
      }
    }
    const auto rounded = [](float value) {
      return static_cast<std::int16_t>(std::clamp(std::round(value), -32767.0F, 32767.0F));
    };
    for (int i = 0; i < Network::joint_width; ++i) {
      network.of_neighbours[i] = rounded(mixing_[0][i] * Network::mixing_scale);
      network.of_own[i] = rounded(mixing_[1][i] * Network::mixing_scale);
      // Both products are rounded down, by a half on average.
      network.joint_bias[i] = rounded(mixing_[2][i] * Network::feature_scale + 1);
    }
    for (int turn = 0; turn < Network::turns; ++turn) {
      Network::Head& head = network.heads[turn] = {hidden_bias_[turn], {}, output_bias_[turn], {}};
      for (int i = 0; i < 2 * width; ++i) {
        head.hidden[i].add(hidden_.weights_from(i, turn),
                           (i < width ? sum_scale : 1) / Network::feature_scale);
      }
      for (int i = 0; i < Network::hidden_width; ++i)
        head.output[i] = output_.weights_from(i, turn);
    }
  }

 private:
  static constexpr int width = Network::width;
  using Row = learning::Vector<width>;
  using Own = learning::Vector<Network::own_width>;
  using Joint = learning::Vector<Network::joint_width>;
  static constexpr int parts = Joint::part_count;
  static constexpr float sum_scale = 1.0F / 16;
  static constexpr int shape_count = 6 * 8;
  static constexpr float work_weight = 0.15F;
  static constexpr learning::Update update{learning::Method::adam, 3e-3F};

  /// The stones in the fullest window, and the points that would add to so full a one.
  static int shape_of(Side side, int pattern) {
    const Reach& reach = reaches()[side][pattern];
    const std::uint8_t sequels = reach.most == 4   ? reach.fives
                                 : reach.most == 3 ? reach.fours
                                                   : reach.threes;
    return reach.most * 8 + std::min(std::popcount(sequels), 7);
  }

  /// The cross-entropy of the softmax over the moves.
  void add_policy_loss(learning::Tape& tape, const Sample& sample,
                       learning::Tensor<width + 1>& output) {
    const auto count = static_cast<int>(sample.spots.size());
    errors_.assign(count, 0);
    if (sample.policy_weight == 0) return;
    std::copy_n(output.value.parts.begin(), Row::part_count, weights_.parts.begin());
    const auto is_move = [&](int spot) { return sample.spots[spot].share >= 0; };
    float best = -1e9F;
    for (int spot = 0; spot < count; ++spot) {
      if (is_move(spot)) best = std::max(best, errors_[spot] = features_[spot].dot(weights_));
    }
    float total = 0;
    float loss = 0;
    for (int spot = 0; spot < count; ++spot) {
      if (!is_move(spot)) continue;
      loss -= sample.spots[spot].share * (errors_[spot] - best);
      total += errors_[spot] = std::exp2(std::max(errors_[spot] - best, -40.0F));
    }
    Row gradient;
    for (int spot = 0; spot < count; ++spot) {
      if (!is_move(spot)) continue;
      errors_[spot] = sample.policy_weight * (errors_[spot] / total - sample.spots[spot].share);
      gradient.add(features_[spot], errors_[spot]);
    }
    loss = sample.policy_weight * (loss + std::log2(total));
    for (int i = 0; i < width; ++i) tape.add_loss(output, i, {i == 0 ? loss : 0, gradient[i]});
  }

  Joint around(Point point) const {
    Joint sum;
    for (const int step : steps) {
      for (int distance = 1; distance <= Network::joint_steps; ++distance) {
        sum.add(offered_[point + distance * step]);
        sum.add(offered_[point - distance * step]);
      }
    }
    return sum;
  }

  void find_features(const Sample& sample) {
    features_.resize(sample.spots.size());
    neighbours_.resize(sample.spots.size());
    for (std::size_t spot = 0; spot < features_.size(); ++spot) {
      Own sum;
      for (const Pattern pattern : sample.spots[spot].patterns) {
        sum.add(patterns_[rows_of_[pattern][0]]);
        sum.add(shapes_[rows_of_[pattern][1]]);
      }
      std::ranges::copy(relu(sum).parts, features_[spot].parts.begin());
      for (int i = 0; i < parts; ++i)
        offered_[sample.spots[spot].point].parts[i] = features_[spot].parts[i] / 4;
    }
    for (std::size_t spot = 0; spot < features_.size(); ++spot) {
      neighbours_[spot] = around(sample.spots[spot].point);
      auto& own = features_[spot].parts;
      for (int i = 0; i < parts; ++i) {
        own[2 * parts + i] =
            learning::relu(mixing_[0].parts[i] * neighbours_[spot].parts[i] +
                           mixing_[1].parts[i] * own[parts + i] + mixing_[2].parts[i]);
      }
    }
    for (const Sample::Spot& spot : sample.spots) offered_[spot.point] = {};
  }

  void backward(const Sample& sample, const Row& maxima,
                const learning::Vector<2 * width>& pooled) {
    gradients_.resize(features_.size());
    std::array<Joint, 3> of_mixing;
    for (std::size_t spot = 0; spot < features_.size(); ++spot) {
      const auto& own = features_[spot].parts;
      auto& gradient = gradients_[spot].parts;
      for (int i = 0; i < Row::part_count; ++i) {
        const learning::Floats as_most =
            own[i] == maxima.parts[i] ? pooled.parts[Row::part_count + i] : 0;
        gradient[i] = pooled.parts[i] * sum_scale + as_most + weights_.parts[i] * errors_[spot];
      }
      for (int i = 0; i < parts; ++i) {
        const learning::Floats joint =
            learning::where_positive(own[2 * parts + i], gradient[2 * parts + i]);
        of_mixing[0].parts[i] += joint * neighbours_[spot].parts[i];
        of_mixing[1].parts[i] += joint * own[parts + i];
        of_mixing[2].parts[i] += joint;
        gradient[parts + i] += joint * mixing_[1].parts[i];
        offered_[sample.spots[spot].point].parts[i] = joint * mixing_[0].parts[i] / 4;
      }
    }
    for (int row = 0; row < 3; ++row) mixing_.add_gradient(row, of_mixing[row]);
    for (std::size_t spot = 0; spot < features_.size(); ++spot) {
      const Joint from_neighbours = around(sample.spots[spot].point);
      for (int i = 0; i < parts; ++i) gradients_[spot].parts[i] += from_neighbours.parts[i];
      Own gradient;
      for (int i = 0; i < Own::part_count; ++i)
        gradient.parts[i] =
            learning::where_positive(features_[spot].parts[i], gradients_[spot].parts[i]);
      for (const Pattern pattern : sample.spots[spot].patterns) {
        patterns_.add_gradient(rows_of_[pattern][0], gradient);
        shapes_.add_gradient(rows_of_[pattern][1], gradient);
      }
    }
    for (const Sample::Spot& spot : sample.spots) offered_[spot.point] = {};
  }

  learning::Embedding<Network::own_width> patterns_{
      trainer.optimizer, pattern_count, {update.method, 1e-3F}};
  learning::Embedding<Network::own_width> shapes_{trainer.optimizer, shape_count* shape_count,
                                                  update};
  /// For the neighbours' features, for the point's own, and a bias.
  learning::Embedding<Network::joint_width> mixing_{trainer.optimizer, 3, update};
  learning::Linear<2 * width, Network::hidden_width> hidden_{trainer.optimizer, Network::turns,
                                                             update};
  learning::Embedding<Network::hidden_width> hidden_bias_{trainer.optimizer, Network::turns,
                                                          update};
  learning::Linear<Network::hidden_width, width + 1> output_{trainer.optimizer, Network::turns,
                                                             update};
  learning::Embedding<width + 1> output_bias_{trainer.optimizer, Network::turns, update};
  std::array<std::array<int, 2>, pattern_count> rows_of_{};

  // Of the sample in hand.
  std::vector<Row> features_;
  std::vector<Row> gradients_;
  std::vector<Joint> neighbours_;
  PointMap<Joint> offered_;
  std::vector<float> errors_;
  Row weights_;
};

}  // namespace gamesolve::gomoku
