// Trains Othello's evaluation and move order from nothing but the solver's own results:
//
//   cmake --build build --target train_othello
//   build/scripts/train/train_othello lib/games/othello/data/othello_weights.bin [GAMES [SEED]]
#include <cstdio>
#include <fstream>
#include <memory>

#include "fit.hpp"
#include "gamesolve/core/ascii.hpp"

int main(int argc, char** argv) {
  using namespace gamesolve;
  using namespace gamesolve::othello::training;
  const auto games = detail::parse_integer(argc > 2 ? argv[2] : "400000");
  const auto seed = detail::parse_integer<std::uint64_t>(argc > 3 ? argv[3] : "1");
  if (argc < 2 || argc > 4 || !seed || games.value_or(0) < 10000) {
    std::fputs("usage: train_othello FILE [GAMES [SEED]], with at least 10000 games\n", stderr);
    return 2;
  }

  Random random(*seed);
  const auto weights = std::make_unique<othello::Weights>();
  guess_move_order(weights->move_order);
  // The first, short round plays at random. It only teaches the second to play sensible games.
  fit_evaluation(*weights, 10000, random);
  fit_evaluation(*weights, *games, random);
  Random afresh(*seed);
  fit_move_order(*weights, *games / 500, afresh);

  std::ofstream file(argv[1], std::ios::binary);
  if (!file.write(reinterpret_cast<const char*>(weights.get()), sizeof *weights).flush()) {
    std::perror(argv[1]);
    return 4;
  }
}
