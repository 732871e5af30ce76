// Trains the Minesweeper guesser on its own games. See docs/training.md.

#include <algorithm>
#include <array>
#include <optional>

#include "../command.hpp"
#include "model.hpp"
#include "self_play.hpp"

namespace gamesolve::minesweeper::detail {
namespace {

constexpr std::array games_in_round = {8'000, 16'000, 32'000, 64'000, 128'000, 256'000, 600'000};
constexpr Effort effort{.search_layouts = 300, .search_work = 100'000};
constexpr int games_in_run = 50;
constexpr int positions_in_batch = 512;
constexpr int groups_in_batch = 16;

/// Mostly expert, with enough other boards for the judgement to hold on them too.
Deal draw_deal(Random& random) {
  const int kind = random.below(20);
  const Level& level = levels[kind < 2 ? kind : 2];
  Deal deal{level.size, level.mines};
  if (kind == 2 || kind == 3) {
    deal.size = {6 + random.below(25), 6 + random.below(11)};
    deal.mines = deal.size.cells() * (12 + random.below(16)) / 100;
  }
  if (random.below(10) == 0) deal.first_click = FirstClick::zero;
  return deal;
}

/// Six epochs, or 4000 batches if that is more. The fewer the samples, the more weight decay.
template <class Forward>
training::Losses fit(learning::Trainer& trainer, std::size_t count, int batch_size, Random& random,
                     Forward forward) {
  const auto samples = static_cast<float>(count);
  trainer.optimizer.adam.weight_decay = std::min(0.3F, 20'000 / samples);
  return training::fit(trainer, count, {.epochs = std::max(6.0, 4000.0 * batch_size / samples)},
                       random, forward);
}

class Recipe {
 public:
  Judgement network;

  explicit Recipe(Random& random) : random_(random) {}

  /// Returns the losses of the outlook.
  training::Losses train(training::Round round) {
    play(games_in_round[std::min<std::size_t>(round.index, games_in_round.size() - 1)]);
    // The glance imitates the outlook, so it waits until that has been trained once.
    if (outlook_) fit_glance();
    return fit_outlook();
  }

 private:
  void play(int games) {
    // The oldest positions came from weaker play, and the cells were valued by a weaker outlook.
    auto& positions = samples_.positions;
    positions.erase(positions.begin(), positions.begin() + std::ssize(positions) / 4);
    samples_.cells.clear();
    const Exploration exploration{
        .epsilon = 0.4, .survey = 1500.0 / games + 0.01, .lambda = outlook_ ? 0.6 : 1};
    for (int played = 0; played < games; played += games_in_run) {
      SelfPlay self_play(draw_deal(random_), network, effort);
      for (int i = 0; i < games_in_run; ++i) self_play.play(random_.next(), exploration, samples_);
    }
  }

  /// The Poisson loss makes the exponential of the output the mean win chance.
  training::Losses fit_outlook() {
    if (!outlook_) outlook_.emplace(samples_.positions, positions_in_batch, random_);
    const auto forward = [&](learning::Tape& tape, std::size_t index) {
      const auto& [description, win_chance] = samples_.positions[index];
      auto& output = outlook_->correction(tape, description);
      tape.add_loss(output, 0,
                    learning::poisson(description.baseline + output.value[0], win_chance));
    };
    const training::Losses losses =
        fit(outlook_->trainer, samples_.positions.size(), positions_in_batch, random_, forward);
    network.outlook = outlook_->network();
    return losses;
  }

  /// Only differences within a group matter, so the group's mean error is forgiven.
  void fit_glance() {
    constexpr int size = Samples::cells_in_group;
    if (!glance_) glance_.emplace(samples_.cells, groups_in_batch, random_);
    const auto forward = [&](learning::Tape& tape, std::size_t group) {
      std::array<learning::Tensor<1>*, size> outputs;
      std::array<float, size> errors;
      float mean = 0;
      for (int i = 0; i < size; ++i) {
        const auto& [description, log_value] = samples_.cells[group * size + i];
        outputs[i] = &glance_->correction(tape, description);
        errors[i] = description.baseline + outputs[i]->value[0] - log_value;
        mean += errors[i] / size;
      }
      for (int i = 0; i < size; ++i) {
        tape.add_loss(*outputs[i], 0, learning::huber(errors[i], mean, 0.05F));
      }
    };
    fit(glance_->trainer, samples_.cells.size() / size, groups_in_batch, random_, forward);
    network.glance = glance_->network();
  }

  Random& random_;
  Samples samples_;
  std::optional<Model<decltype(Judgement::outlook)>> outlook_;
  std::optional<Model<decltype(Judgement::glance)>> glance_;
};

}  // namespace
}  // namespace gamesolve::minesweeper::detail

int main(int argc, char** argv) {
  return gamesolve::training::run<gamesolve::minesweeper::detail::Recipe>(argc, argv, 7);
}
