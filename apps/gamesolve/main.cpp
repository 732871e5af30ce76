#include "gamesolve/cli/run.hpp"

int main(int argc, char** argv) {
  return gamesolve::run(gamesolve::standard_catalog(), argc, argv);
}
