// Trains the network that orders Connect Four's moves, from nothing but the rules and a seed.

#include <fstream>
#include <iostream>
#include <utility>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/weights.hpp"
#include "teacher.hpp"

using namespace gamesolve;
using namespace gamesolve::connect4;

int main(int argc, char** argv) {
  const auto rounds = argc == 4 ? detail::parse_integer(argv[2]) : std::nullopt;
  const auto seed = argc == 4 ? detail::parse_integer(argv[3]) : std::nullopt;
  if (!rounds || !seed) {
    std::cerr << "usage: train_connect4 OUTPUT ROUNDS SEED\n";
    return 2;
  }
  constexpr std::size_t lessons_per_round = 1 << 16;

  Random random(*seed);
  const auto network = std::make_unique<Network>();
  Learner learner(random);
  learner.round_into(*network);
  std::vector<Lesson> lessons;
  for (int round = 1; round <= *rounds; ++round) {
    lessons.clear();
    Teacher teacher(*network, random);
    while (lessons.size() < lessons_per_round) teacher.add_walk(lessons);
    random.shuffle(lessons);

    const float rate = 2e-3F * (1.01F - static_cast<float>(round) / static_cast<float>(*rounds));
    learner.learn(lessons, rate);
    learner.round_into(*network);
    if (round % 20 != 0 && round != *rounds) continue;

    std::ofstream file(argv[1], std::ios::binary);
    if (!(file << gamesolve::detail::weights_file(*network)).flush()) {
      std::cerr << "cannot write " << argv[1] << '\n';
      return 4;
    }
    const auto losses = std::exchange(learner.losses, {});
    std::cerr << "round " << round << ": errors " << losses.chance / losses.lessons
              << " in chance, " << losses.work / losses.lessons << " in work\n";
  }
}
