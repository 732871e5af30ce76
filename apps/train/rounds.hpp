#pragma once

#include <fstream>
#include <iostream>
#include <memory>
#include <optional>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/random.hpp"
#include "gamesolve/learning/weights.hpp"

namespace gamesolve::training {

/// The whole of a trainer's main(). In each round, `teach(network, random)` makes lessons with the
/// network as it stands, and the learner learns them at a pace that falls from 1 to nearly 0.
template <class Network, class Learner, class Teach>
int train_in_rounds(int argc, char** argv, Teach teach) {
  const auto rounds = argc == 4 ? detail::parse_integer(argv[2]) : std::nullopt;
  const auto seed = argc == 4 ? detail::parse_integer(argv[3]) : std::nullopt;
  if (!rounds || !seed) {
    std::cerr << "usage: " << argv[0] << " OUTPUT ROUNDS SEED\n";
    return 2;
  }

  Random random(*seed);
  const auto network = std::make_unique<Network>();
  Learner learner(random);
  learner.round_into(*network);
  for (int round = 1; round <= *rounds; ++round) {
    auto lessons = teach(*network, random);
    random.shuffle(lessons);
    learner.learn(lessons, 1.01F - static_cast<float>(round) / static_cast<float>(*rounds));
    learner.round_into(*network);
    if (round % 20 != 0 && round != *rounds) continue;

    std::ofstream file(argv[1], std::ios::binary);
    if (!(file << detail::weights_file(*network)).flush()) {
      std::cerr << "cannot write " << argv[1] << '\n';
      return 4;
    }
    std::cerr << "round " << round << ": errors " << learner.take_errors() << '\n';
  }
  return 0;
}

}  // namespace gamesolve::training
