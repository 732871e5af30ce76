#pragma once

#include "gamesolve/games/kalah/network.hpp"
#include "gamesolve/learning/trainer.hpp"

namespace gamesolve::kalah {

/// The network as layers that can be trained.
class Model {
 public:
  learning::Trainer trainer;

  explicit Model(Random& random) {
    first_.randomize(random, 0.2);
    second_.randomize(random, 0.3);
    first_to_value_.randomize(random, 0.25);
    second_to_value_.randomize(random, 0.75);
  }

  void forward(learning::Tape& tape, const Features& features, float target) {
    auto& first = tape.relu(tape.embed(first_, features));
    auto& second = tape.relu(tape.linear(second_, first));
    auto& value =
        tape.add(tape.linear(first_to_value_, first), tape.linear(second_to_value_, second));
    tape.add_loss(value, 0, learning::huber(value.value[0], target, 3));
  }

  void copy_to(Network& network) const {
    for (int row = 0; row < feature_count; ++row) network.to_first[row] = first_[row].parts;
    for (int from = 0; from < first_units; ++from) {
      network.to_second[from] = second_.weights_from(from).parts;
    }
    network.first_to_value = first_to_value_.weights(0).parts;
    network.second_to_value = second_to_value_.weights(0).parts;
  }

 private:
  static constexpr int first_units = Network::first_units;
  static constexpr int second_units = Network::second_units;
  // Weights that every sample uses take smaller steps than those of one feature.
  static constexpr learning::Update sparse{learning::Method::sgd, 0.004F};
  static constexpr learning::Update dense{learning::Method::sgd, 0.0004F};

  learning::Embedding<first_units> first_{trainer.optimizer, feature_count, sparse};
  learning::Linear<first_units, second_units> second_{trainer.optimizer, 1, dense};
  learning::Linear<first_units, 1> first_to_value_{trainer.optimizer, 1, dense};
  learning::Linear<second_units, 1> second_to_value_{trainer.optimizer, 1, dense};
};

}  // namespace gamesolve::kalah
