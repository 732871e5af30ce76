#include "gamesolve/bowling/game.hpp"

#include <algorithm>

#include "gamesolve/bowling/frame_error.hpp"
#include "gamesolve/core/ascii.hpp"

namespace gamesolve::bowling {

std::string_view to_string(Scoring scoring) {
  constexpr std::array<std::string_view, 3> names = {"traditional", "world", "no-tap"};
  return names[static_cast<int>(scoring)];
}

Result<Scoring> parse_scoring(std::string_view name) {
  for (const Scoring scoring : {Scoring::traditional, Scoring::world, Scoring::no_tap}) {
    if (detail::same_letters(name, to_string(scoring))) return scoring;
  }
  return Error{"the rules are traditional, world or no-tap, not " + detail::in_quotes(name)};
}

Result<Game> Game::roll(int pins, Note note) const {
  Game next = *this;
  if (next.try_roll(pins, note)) return next;
  return frame_error(*this, refusal(pins, note));
}

bool Game::note_fits(int pins, Note note) const {
  return note == Note::foul ? pins == 0 : pins > 0 && standing_ - pins >= 2;
}

std::string Game::refusal(int pins, Note note) const {
  if (complete()) {
    const std::string over = "the game is over, because ";
    if (scoring_ == Scoring::world) return over + "World Bowling has no fill balls";
    if (frame(frames_in_game - 1).kind() == Frame::Kind::open) {
      return over + "only a strike or a spare earns a fill ball";
    }
    return over + "the tenth frame has three balls at most";
  }
  if (pins < 0 || pins > standing_) {
    return "a ball cannot knock down " + std::to_string(pins) + " with " +
           detail::counted(standing_, "pin") + " standing; it must be from 0 to " +
           std::to_string(standing_);
  }
  if (note == Note::foul) return "a foul scores no pins";
  return "a split knocks down at least one pin and leaves at least two";
}

std::vector<Game> history(const Game& game) {
  std::vector<Game> stages;
  Game stage(game.scoring());
  for (const Ball& ball : game.balls()) {
    stage = *stage.roll(ball.pins, ball.note);
    stages.push_back(stage);
  }
  return stages;
}

Error frame_error(const Game& game, std::string_view reason, Place place) {
  const int number = std::min(game.finished_frames() + 1, frames_in_game);
  return {"frame " + std::to_string(number) + ": " + std::string(reason), place};
}

}  // namespace gamesolve::bowling
