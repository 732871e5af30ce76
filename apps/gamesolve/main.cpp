#include "gamesolve/cli/run.hpp"
#include "gamesolve/platform/hand_over.hpp"

int main(int argc, char** argv) {
#if defined(GAMESOLVE_X86_64_V3_PROGRAM)
  if (gamesolve::platform::runs_x86_64_v3()) {
    gamesolve::platform::hand_over(GAMESOLVE_X86_64_V3_PROGRAM, argv);
  }
#endif
  return gamesolve::run(gamesolve::standard_catalog(), argc, argv);
}
