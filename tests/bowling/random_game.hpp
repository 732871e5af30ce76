#pragma once

#include "gamesolve/bowling/game.hpp"
#include "gamesolve/core/random.hpp"

namespace gamesolve::bowling {

/// A game rich in strikes, spares, fouls and splits, stopped after `balls` if it lasts that long.
inline Game random_game(Random& random, Scoring scoring, std::size_t balls = most_balls) {
  Game game(scoring);
  while (!game.complete() && game.balls().size() < balls) {
    const int pins = random.below(3) == 0 ? game.standing() : random.below(game.standing() + 1);
    // A note that does not fit the pins is refused, and the ball is drawn again.
    static_cast<void>(game.try_roll(pins, static_cast<Note>(random.below(3))));
  }
  return game;
}

}  // namespace gamesolve::bowling
