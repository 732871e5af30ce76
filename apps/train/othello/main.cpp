// Trains the network that orders Othello's moves. See docs/training.md.

#include "../command.hpp"
#include "model.hpp"
#include "sampler.hpp"

namespace gamesolve::othello {
namespace {

class Recipe {
 public:
  Network network{};

  explicit Recipe(Random& random) : random_(random), model_(random) { model_.quantize(network); }

  training::Losses train(training::Round round) {
    Sampler large(8, network, random_);
    Sampler small(6, network, random_);
    std::vector<Sample> samples;
    while (samples.size() < 200000) (random_.below(16) == 0 ? small : large).add_game(samples);
    return training::fit_round(model_, network, samples, round, random_);
  }

 private:
  Random& random_;
  Model model_;
};

}  // namespace
}  // namespace gamesolve::othello

int main(int argc, char** argv) {
  return gamesolve::training::run<gamesolve::othello::Recipe>(argc, argv, 2000);
}
