// Trains the network that orders Connect Four's moves, from nothing but the rules and a seed.

#include "../rounds.hpp"
#include "teacher.hpp"

int main(int argc, char** argv) {
  using namespace gamesolve;
  using namespace gamesolve::connect4;
  const auto teach = [](const Network& net, Random& random) {
    Teacher teacher(net, random);
    std::vector<Lesson> lessons;
    while (lessons.size() < 1 << 16) teacher.add_walk(lessons);
    return lessons;
  };
  return training::train_in_rounds<Network, Learner>(argc, argv, teach);
}
