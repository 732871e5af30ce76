#include "gamesolve/bowling/score.hpp"

namespace gamesolve::bowling {

Scores score(const Game& game) {
  const std::span<const Ball> balls = game.balls();
  const int count = static_cast<int>(balls.size());
  // A no-tap strike is worth ten as well. The padding lets any frame read three balls.
  std::array<std::uint8_t, most_balls + 2> worth{};
  for (int i = 0; i < count; ++i) {
    worth[i] = balls[i].pins + (balls[i].kind == Ball::Kind::strike) * (all_pins - balls[i].pins);
  }

  Scores scores;
  int frame = 0;
  int total = 0;
  for (int at = 0; frame < frames_in_game && at < count; ++frame) {
    const int two_balls = worth[at] + worth[at + 1];
    const bool strike = worth[at] == all_pins;
    const bool cleared = two_balls >= all_pins;
    if (game.scoring() == Scoring::world) {
      if (frame == game.finished_frames()) break;
      total += strike ? 3 * all_pins : two_balls + cleared * worth[at];
    } else {
      if (at + 2 + cleared > count) break;
      total += two_balls + cleared * worth[at + 2];
    }
    scores.running[frame] = total;
    at += 2 - strike;
  }
  scores.settled_frames = frame;
  scores.total = total;
  return scores;
}

Tally tally(const Game& game) {
  Tally counts;
  for (const Ball& ball : game.balls()) {
    counts.strikes += ball.kind == Ball::Kind::strike;
    counts.spares += ball.kind == Ball::Kind::spare;
  }
  for (int index = 0; index < game.finished_frames(); ++index) {
    const std::span<const Ball> balls = game.frame(index).balls;
    // Looking at a strike twice saves a branch on the frame's length.
    const Ball& second = balls[balls.size() > 1];
    counts.opens += (balls[0].kind == Ball::Kind::count) & (second.kind == Ball::Kind::count);
  }
  return counts;
}

int max_possible(Game game) {
  while (game.try_roll(game.standing())) {
  }
  return score(game).total;
}

}  // namespace gamesolve::bowling
