#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "../value_heads_model.hpp"
#include "gamesolve/games/othello/network.hpp"
#include "gamesolve/learning/trainer.hpp"

namespace gamesolve::othello {

/// In discs of an 8x8 board.
struct Sample {
  Features features;
  training::HeadTargets wanted;
};

/// For each row, the first that must equal it because a shape is its own mirror image.
inline std::vector<int> mirror_twins() {
  std::vector<int> twins(Features::rows);
  for (int index = 0; index < Features::rows; ++index) twins[index] = index;
  for (int at = 0; at < pattern_count; ++at) {
    if (patterns[at].symmetry != 0) continue;
    const Shape& shape = shapes[patterns[at].shape];
    const int offset = shape_offsets[patterns[at].shape];
    for (int symmetry = 1; symmetry < 8; ++symmetry) {
      if (shape.squares(symmetry) != shape.squares(0)) continue;
      for (int reading = 0; reading < shape.readings(); ++reading) {
        Board image{0, 0};
        for (int place = 0, rest = reading; rest != 0; ++place, rest /= 3) {
          if (rest % 3 == 1) image.mine |= only(shape.square(place, symmetry));
          if (rest % 3 == 2) image.theirs |= only(shape.square(place, symmetry));
        }
        int& twin = twins[offset + reading];
        twin = std::min(twin, offset + read_patterns(image).of[at]);
      }
    }
  }
  return twins;
}

/// The network in floating point.
class Model {
 public:
  learning::Trainer trainer{512, {.weight_decay = 0.001F, .weight_limit = 16, .warmup_steps = 300}};

  explicit Model(Random& random)
      : heads_(trainer.optimizer, Network::buckets, Features::stages, random, [](int stage) {
          return std::min(1.3F * static_cast<float>(stage % 64) - 6, 40.0F);
        }) {
    for (int row = Features::by_stage; row < Features::rows; ++row) {
      const bool is_bias = row < Features::by_mobility;
      first_[row].randomize(random, is_bias ? 0 : 0.05, is_bias ? 0.5 : 0);
    }
  }

  void forward(learning::Tape& tape, const Sample& sample) {
    FixedList<int, Features::most_rows_used> rows;
    sample.features.for_each_row([&](std::ptrdiff_t row) { rows.push_back(twins_[row]); });
    const int stage = sample.features.stage;
    heads_.forward(tape, tape.relu(tape.embed(first_, rows)), sample.wanted,
                   Network::bucket_of(stage), stage, stage);
  }

  void quantize(Network& net) const {
    heads_.quantize(net.heads, net.biases);
    const auto biased = [](float unit) {
      return static_cast<int>(std::min(std::max(unit * Network::row_scale + 128.5F, 0.0F), 255.0F));
    };
    for (int row = 0; row < Features::rows; ++row) {
      const learning::Vector<Network::width>& units = first_[twins_[row]];
      std::array<std::int16_t, Network::width / 2> words;
      for (int i = 0; i < std::ssize(words); ++i)
        words[i] =
            static_cast<std::int16_t>((biased(units[16 + i]) - 128) * 256 + biased(units[i]));
      net.rows[row] = std::bit_cast<Network::Row>(words);
    }
  }

 private:
  std::vector<int> twins_ = mirror_twins();
  learning::Embedding<Network::width> first_{
      trainer.optimizer, Features::rows, {learning::Method::annealed_sgd, 0.045F}};
  training::ValueHeadsModel<Network::width> heads_;
};

}  // namespace gamesolve::othello
