#pragma once

#include <vector>

#include "../command.hpp"
#include "sampler.hpp"

namespace gamesolve::gomoku {

/// For Black as the attacker under this rule.
template <Rule Played>
class Recipe {
 public:
  Network network{};

  explicit Recipe(Random& random) : random_(random), model_(random) { model_.copy_to(network); }

  /// The first rounds are short and search little, since the network soon outgrows their samples.
  training::Losses train(training::Round round) {
    const int stage = round.index + 1;
    const std::uint64_t budget = std::min(1000 * stage * stage, 100'000);
    const std::size_t old = samples_.size();
    const std::size_t fresh = std::min(10'000 * stage, 100'000);
    while (samples_.size() < old + fresh) sampler_.sample(budget, samples_);
    const std::size_t kept = std::min(samples_.size(), fresh * std::min(1 + stage / 2, 6));
    samples_.erase(samples_.begin(), samples_.end() - static_cast<std::ptrdiff_t>(kept));

    const float scale = 0.05F + round.rate_scale();
    const training::Losses losses = training::fit(
        model_.trainer, kept, {.first_scale = scale, .last_scale = scale / 8}, random_,
        [&](learning::Tape& tape, std::size_t i) { model_.forward(tape, samples_[i]); });
    model_.copy_to(network);
    return losses;
  }

 private:
  Random& random_;
  Model model_;
  Sampler sampler_{network, Played, random_};
  std::vector<Sample> samples_;
};

}  // namespace gamesolve::gomoku
