// Trains the network that orders Connect Four's moves. See docs/training.md.

#include "../command.hpp"
#include "model.hpp"
#include "sampler.hpp"

namespace gamesolve::connect4 {
namespace {

class Recipe {
 public:
  Network network{};

  explicit Recipe(Random& random) : random_(random), model_(random) { model_.quantize(network); }

  training::Losses train(training::Round round) {
    Sampler sampler(network, random_);
    std::vector<Sample> samples;
    while (samples.size() < 1 << 16) sampler.add_walk(samples);
    const training::Losses losses = training::fit(
        model_.trainer, samples.size(), {1, round.rate_scale(), round.rate_scale()}, random_,
        [&](learning::Tape& tape, std::size_t i) { model_.forward(tape, samples[i]); });
    model_.quantize(network);
    return losses;
  }

 private:
  Random& random_;
  Model model_;
};

}  // namespace
}  // namespace gamesolve::connect4

int main(int argc, char** argv) {
  return gamesolve::training::run<gamesolve::connect4::Recipe>(argc, argv, 500);
}
