// Trains the network that orders Othello's moves, from nothing but the rules and a seed.

#include "../rounds.hpp"
#include "learner.hpp"

int main(int argc, char** argv) {
  using namespace gamesolve;
  using namespace gamesolve::othello;
  const auto teach = [](const Network& net, Random& random) {
    Teacher large(8, net, random);
    Teacher small(6, net, random);
    std::vector<Lesson> lessons;
    while (lessons.size() < 200000) (random.below(16) == 0 ? small : large).add_game(lessons);
    return lessons;
  };
  return training::train_in_rounds<Network, Learner>(argc, argv, teach);
}
