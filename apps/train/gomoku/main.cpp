// Trains the network that steers gomoku's threat-space search, on that search's own nodes.
// See docs/training.md.

#include "recipe.hpp"

int main(int argc, char** argv) {
  using gamesolve::gomoku::Rule;
  return gamesolve::training::run<gamesolve::gomoku::Recipe<Rule::freestyle>>(argc, argv, 30);
}
