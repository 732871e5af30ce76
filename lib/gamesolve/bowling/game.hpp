#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gamesolve/core/result.hpp"

namespace gamesolve::bowling {

inline constexpr int all_pins = 10;
inline constexpr int frames_in_game = 10;
inline constexpr int most_balls = 21;

enum class Scoring : std::uint8_t {
  traditional,
  world,   ///< a strike is 30, a spare is 10 plus its first ball, and there are no fill balls
  no_tap,  ///< nine pins with the first ball at a rack count as a strike
};

/// The fewest pins that make a strike.
constexpr int strike_pins(Scoring scoring) {
  return scoring == Scoring::no_tap ? all_pins - 1 : all_pins;
}

/// `traditional`, `world` or `no-tap`.
std::string_view to_string(Scoring scoring);
Result<Scoring> parse_scoring(std::string_view name);

/// What a score sheet says of a ball besides its pins.
enum class Note : std::uint8_t { none, foul, split };

struct Ball {
  enum class Kind : std::uint8_t { count, spare, strike };

  std::uint8_t pins = 0;
  Note note = Note::none;
  Kind kind = Kind::count;

  bool operator==(const Ball&) const = default;
};

/// A view into a game. The tenth frame's balls include its fill balls; its kind ignores them.
struct Frame {
  enum class Kind { first_roll, open, spare, strike };

  std::span<const Ball> balls;

  Kind kind() const {
    if (balls[0].kind == Ball::Kind::strike) return Kind::strike;
    if (balls.size() == 1) return Kind::first_roll;
    return balls[1].kind == Ball::Kind::spare ? Kind::spare : Kind::open;
  }
};

/// One bowler's game, finished or not. It is always legal.
class Game {
 public:
  explicit Game(Scoring scoring = Scoring::traditional) : scoring_(scoring) {}

  /// The game after one more ball, or why that ball is impossible.
  Result<Game> roll(int pins, Note note = Note::none) const;
  /// The same in place, for readers of many games. False, with no change, where `roll` refuses.
  [[nodiscard]] bool try_roll(int pins, Note note = Note::none);

  Scoring scoring() const { return scoring_; }
  bool complete() const { return finished_frames_ == frames_in_game; }
  int finished_frames() const { return finished_frames_; }
  /// The frames that have at least one ball.
  int begun_frames() const { return finished_frames_ + (starts_[finished_frames_] < ball_count_); }
  /// `index` counts from 0 and is under begun_frames().
  Frame frame(int index) const {
    return {{balls_.data() + starts_[index], balls_.data() + starts_[index + 1]}};
  }
  std::span<const Ball> balls() const { return {balls_.data(), ball_count_}; }
  int standing() const { return standing_; }
  /// Whether the next ball is the first at its rack, and so may be a strike but not a spare.
  bool new_rack() const { return new_rack_; }

  bool operator==(const Game&) const = default;

 private:
  bool note_fits(int pins, Note note) const;
  std::string refusal(int pins, Note note) const;

  std::array<Ball, most_balls> balls_{};
  /// Frame i is the balls from starts_[i] up to starts_[i + 1].
  std::array<std::uint8_t, frames_in_game + 1> starts_{};
  std::uint8_t ball_count_ = 0;
  std::uint8_t finished_frames_ = 0;
  std::uint8_t standing_ = all_pins;
  bool new_rack_ = true;
  Scoring scoring_;
};

/// The game as it stood after each of its balls.
std::vector<Game> history(const Game& game);

// What a ball does is as good as random, so this combines flags where it could branch on them.
inline bool Game::try_roll(int pins, Note note) {
  if (complete() || pins < 0 || pins > standing_) return false;
  if (note != Note::none && !note_fits(pins, note)) return false;

  const bool first = new_rack_;
  const int left = standing_ - pins;
  const bool strike = first & (pins >= strike_pins(scoring_));
  const bool spare = !first & (left == 0);
  const bool rack_over = strike | !first;
  const int frame = finished_frames_;
  const int count = ball_count_ + 1;

  bool frame_over = rack_over;
  if (frame == frames_in_game - 1 && scoring_ != Scoring::world) {
    const bool earned_fill = spare | (balls_[starts_[frame]].kind == Ball::Kind::strike);
    frame_over = count - starts_[frame] >= 2 + earned_fill;
  }

  balls_[count - 1] = {static_cast<std::uint8_t>(pins), note,
                       static_cast<Ball::Kind>(2 * strike + spare)};
  starts_[frame + 1] = ball_count_ = static_cast<std::uint8_t>(count);
  finished_frames_ = static_cast<std::uint8_t>(frame + frame_over);
  standing_ = static_cast<std::uint8_t>(left + rack_over * (all_pins - left));
  new_rack_ = rack_over;
  return true;
}

}  // namespace gamesolve::bowling
