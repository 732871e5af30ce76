// Trains the network that steers the threat-space search where Black attacks in renju.
// See docs/training.md.

#include "../gomoku/recipe.hpp"

int main(int argc, char** argv) {
  using gamesolve::gomoku::Rule;
  return gamesolve::training::run<gamesolve::gomoku::Recipe<Rule::renju>>(argc, argv, 30);
}
