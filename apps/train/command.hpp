#pragma once

#include <fstream>
#include <iostream>
#include <memory>
#include <optional>
#include <vector>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/random.hpp"
#include "gamesolve/learning/trainer.hpp"
#include "gamesolve/learning/weights.hpp"

namespace gamesolve::training {

/// Which round of how many, from 0.
struct Round {
  int index;
  int count;

  /// For the learning rate: it falls from 1 in the first round to nearly 0 in the last.
  float rate_scale() const { return 1 - static_cast<float>(index) / static_cast<float>(count); }
};

/// The mean loss on a round's samples, before and after they were fitted. Rounds cannot be
/// compared, since a better network makes other samples.
struct Losses {
  double before;
  double after;
};

template <class Forward>
Losses fit(learning::Trainer& trainer, std::size_t count, const learning::Schedule& schedule,
           Random& random, Forward forward) {
  constexpr std::size_t measured = 2000;
  const double before = trainer.evaluate(count, measured, forward);
  trainer.fit(count, schedule, random, forward);
  return {before, trainer.evaluate(count, measured, forward)};
}

/// One epoch at the round's learning rate. The model's weights then go to `network`.
template <class Model, class Network, class Sample>
Losses fit_round(Model& model, Network& network, const std::vector<Sample>& samples, Round round,
                 Random& random) {
  const Losses losses =
      fit(model.trainer, samples.size(), {1, round.rate_scale(), round.rate_scale()}, random,
          [&](learning::Tape& tape, std::size_t i) { model.forward(tape, samples[i]); });
  model.quantize(network);
  return losses;
}

/// The main() of a trainer, whose arguments are OUTPUT [ROUNDS [SEED]]. A `Recipe` is made from a
/// Random. Its train(Round) makes samples with the network as it stands, fits them and returns the
/// Losses. Its `network` is then written to OUTPUT.
template <class Recipe>
int run(int argc, char** argv, int default_rounds) {
  const auto rounds = argc > 2 ? detail::parse_integer(argv[2]) : default_rounds;
  const auto seed = argc > 3 ? detail::parse_integer(argv[3]) : 1;
  if (argc < 2 || argc > 4 || argv[1][0] == '-' || !rounds || *rounds < 1 || !seed) {
    std::cerr << "usage: " << argv[0] << " OUTPUT [ROUNDS [SEED]]\n"
              << "The defaults are " << default_rounds << " rounds and seed 1.\n";
    return 2;
  }

  Random random(*seed);
  const auto recipe = std::make_unique<Recipe>(random);
  for (int index = 0; index < *rounds; ++index) {
    const Losses losses = recipe->train({index, static_cast<int>(*rounds)});
    std::ofstream file(argv[1], std::ios::binary);
    if (!(file << detail::weights_file(recipe->network)).flush()) {
      std::cerr << "cannot write " << argv[1] << '\n';
      return 4;
    }
    std::cout << "round " << index + 1 << " of " << *rounds << ": loss " << losses.before << " to "
              << losses.after << std::endl;
  }
  return 0;
}

}  // namespace gamesolve::training
