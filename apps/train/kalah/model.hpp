#pragma once

#include "../value_heads_model.hpp"
#include "gamesolve/games/kalah/network.hpp"
#include "gamesolve/learning/trainer.hpp"

namespace gamesolve::kalah {

struct Sample {
  Variant variant;
  SmallRow own;
  SmallRow other;
  int solved_stones;
  training::HeadTargets wanted;
};

/// The network in floating point.
class Model {
 public:
  learning::Trainer trainer{512, {.weight_decay = 0.003F, .weight_limit = 16, .warmup_steps = 300}};

  explicit Model(Random& random)
      : heads_(trainer.optimizer, 1, Network::stages, random,
               [](int stones) { return 0.6F * static_cast<float>(stones); }) {
    first_.randomize(random, 0.15);
  }

  void forward(learning::Tape& tape, const Sample& sample) {
    FixedList<int, 2 * max_pits + 3> features;
    for_each_feature(sample.variant, sample.own, sample.other,
                     [&](int feature) { features.push_back(feature); });
    const int stones = (sample.own + sample.other).stones();
    heads_.forward(tape, tape.relu(tape.embed(first_, features)), sample.wanted, 0,
                   Network::stage_of(stones), Network::stage_of(stones - sample.solved_stones));
  }

  void quantize(Network& net) const {
    heads_.quantize(net.heads, net.biases);
    for (int row = 0; row < feature_count; ++row) {
      for (int unit = 0; unit < Network::width; ++unit) {
        net.rows[row][unit / 16][unit % 16] =
            static_cast<std::int16_t>(std::lround(first_[row][unit] * Network::row_scale));
      }
    }
  }

 private:
  learning::Embedding<Network::width> first_{
      trainer.optimizer, feature_count, {learning::Method::adam, 3e-3F}};
  training::ValueHeadsModel<Network::width> heads_;
};

}  // namespace gamesolve::kalah
