// Trains the Minesweeper guesser on its own games, in about ten minutes on one core:
//
//     build/apps/train/train_minesweeper lib/gamesolve/minesweeper/data/minesweeper_judgement.bin
#include <fstream>
#include <iostream>

#include "gamesolve/learning/weights.hpp"
#include "learner.hpp"
#include "self_play.hpp"

namespace {

using namespace gamesolve;
using namespace gamesolve::minesweeper;
using namespace gamesolve::minesweeper::detail;

constexpr std::array rounds = {8'000, 16'000, 32'000, 64'000, 128'000, 256'000, 600'000};
constexpr Effort effort{.search_layouts = 300, .search_work = 100'000};
constexpr int games_in_run = 50;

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

/// Calls `add_gradient` for random items in batches, with a rate that falls to nothing.
template <class Net, class AddGradient>
void fit(Learner<Net>& learner, int items, int batch, int epochs, Random& random,
         AddGradient add_gradient) {
  const int steps = std::max(4000, items / batch * epochs);
  std::vector<int> order(items);
  for (int i = 0; i < items; ++i) order[i] = i;
  for (int step = 0, next = items; step < steps; ++step) {
    for (int i = 0; i < batch; ++i) {
      if (next == items) {
        random.shuffle(order);
        next = 0;
      }
      add_gradient(order[next++]);
    }
    learner.step(0.003F * static_cast<float>(steps - step) / static_cast<float>(steps),
                 std::min(0.3F, 20'000.0F / static_cast<float>(items)));
  }
}

// The slope of the Poisson loss makes the exponential of the output the mean win chance.
template <class Net>
void fit_outlook(Learner<Net>& learner, const Lessons& lessons, Random& random) {
  fit(learner, static_cast<int>(lessons.positions.size()), 512, 6, random, [&](int index) {
    const Lessons::Position& position = lessons.positions[index];
    const auto pass = learner.forward(position.description);
    learner.backward(pass, std::exp(pass.log_value) - position.win_chance);
  });
}

// Only differences within a group matter.
template <class Net>
void fit_glance(Learner<Net>& learner, const Lessons& lessons, Random& random) {
  constexpr int size = Lessons::cells_in_group;
  fit(learner, static_cast<int>(lessons.cells.size() / size), 16, 6, random, [&](int group) {
    std::array<typename Learner<Net>::Pass, size> passes;
    std::array<float, size> errors;
    float mean = 0;
    for (int i = 0; i < size; ++i) {
      const Lessons::Cell& cell = lessons.cells[group * size + i];
      passes[i] = learner.forward(cell.description);
      errors[i] = passes[i].log_value - cell.log_value;
      mean += errors[i] / size;
    }
    for (int i = 0; i < size; ++i)
      learner.backward(passes[i], std::clamp(errors[i] - mean, -0.05F, 0.05F));
  });
}

bool save(const Judgement& judgement, const char* path) {
  std::ofstream file(path, std::ios::binary);
  return (file << gamesolve::detail::weights_file(judgement)).flush().good();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: train_minesweeper OUTPUT\n";
    return 2;
  }
  Random random(1);
  Judgement judgement;
  Lessons lessons;
  std::optional<Learner<decltype(judgement.outlook)>> outlook;
  std::optional<Learner<decltype(judgement.glance)>> glance;
  for (const int games : rounds) {
    // The oldest positions came from weaker play, and the cells were valued by a weaker outlook.
    lessons.positions.erase(lessons.positions.begin(),
                            lessons.positions.begin() + std::ssize(lessons.positions) / 4);
    lessons.cells.clear();
    const Curiosity curiosity{
        .stray = 0.4, .survey = 1500.0 / games + 0.01, .trace = outlook ? 0.6 : 1};
    for (int played = 0; played < games; played += games_in_run) {
      SelfPlay self_play(draw_deal(random), judgement, effort);
      for (int i = 0; i < games_in_run; ++i) self_play.play(random.next(), curiosity, lessons);
    }
    if (outlook) {
      if (!glance) glance.emplace(lessons.cells, random);
      fit_glance(*glance, lessons, random);
      judgement.glance = glance->network();
    } else {
      outlook.emplace(lessons.positions, random);
    }
    fit_outlook(*outlook, lessons, random);
    judgement.outlook = outlook->network();
    if (!save(judgement, argv[1])) {
      std::cerr << "cannot write " << argv[1] << '\n';
      return 4;
    }
    std::cout << games << " games, " << lessons.positions.size() << " positions" << std::endl;
  }
}
