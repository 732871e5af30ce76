// Trains the network that orders Connect Four's moves. See docs/training.md.

#include <deque>

#include "../command.hpp"
#include "model.hpp"
#include "sampler.hpp"

namespace gamesolve::connect4 {
namespace {

/// The standard board a third of the time, else any that fits a word, the nearer to it the
/// likelier.
Size random_size(Random& random) {
  if (random.below(3) == 0) return {7, 6};
  while (true) {
    const Size size{5 + random.below(3) + random.below(4), 4 + random.below(2) + random.below(4)};
    if (size.cells() >= 30 && size.columns * (size.rows + 1) <= 64) return size;
  }
}

class Recipe {
 public:
  Network network{};

  explicit Recipe(Random& random) : random_(random), model_(random) { model_.quantize(network); }

  training::Losses train(training::Round round) {
    std::deque<Sampler> samplers;
    std::vector<Sample> samples;
    while (samples.size() < 1 << 16) {
      Sampler& sampler = samplers.emplace_back(random_size(random_), network, random_);
      for (int walk = 0; walk < 16; ++walk) sampler.add_walk(samples);
    }
    return training::fit_round(model_, network, samples, round, random_);
  }

 private:
  Random& random_;
  Model model_;
};

}  // namespace
}  // namespace gamesolve::connect4

int main(int argc, char** argv) {
  return gamesolve::training::run<gamesolve::connect4::Recipe>(argc, argv, 700);
}
