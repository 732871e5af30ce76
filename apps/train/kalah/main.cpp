// Trains the network that orders Kalah's moves. See docs/training.md.

#include <vector>

#include "../command.hpp"
#include "model.hpp"
#include "sampler.hpp"

namespace gamesolve::kalah {
namespace {

class Recipe {
 public:
  Network network{};

  explicit Recipe(Random& random) : random_(random), model_(random) {
    model_.quantize(network);
    for (int pits = 3; pits <= max_pits; ++pits) {
      for (const Capture capture : {Capture::standard, Capture::empty}) {
        const std::size_t table_bytes = pits == 6 ? 400'000'000 : 8'000'000;
        (pits == 6 ? usual_ : others_)
            .emplace_back(Variant{.pits = pits, .capture = capture}, table_bytes, network, random);
      }
    }
  }

  training::Losses train(training::Round round) {
    std::vector<Sample> samples;
    while (samples.size() < 200000) {
      std::vector<Sampler>& samplers = random_.below(6) == 0 ? others_ : usual_;
      samplers[random_.below(static_cast<int>(samplers.size()))].add_walk(samples);
    }
    return training::fit_round(model_, network, samples, round, random_);
  }

 private:
  Random& random_;
  Model model_;
  std::vector<Sampler> usual_;
  std::vector<Sampler> others_;
};

}  // namespace
}  // namespace gamesolve::kalah

int main(int argc, char** argv) {
  return gamesolve::training::run<gamesolve::kalah::Recipe>(argc, argv, 600);
}
