#pragma once

#include <array>
#include <cstring>
#include <string_view>

#include "gamesolve/bowling/game.hpp"

// For writers of millions of rows. Each fills a buffer and returns the end of its text.
namespace gamesolve::bowling {

inline char* put(char* out, std::string_view text) {
  std::memcpy(out, text.data(), text.size());
  return out + text.size();
}

/// A number from 0 to 999, with no branch on its length. It may spoil three bytes past its end.
inline char* put_small_number(char* out, int number) {
  static constexpr auto numerals = [] {
    std::array<std::array<char, 4>, 1000> table{};
    for (int value = 0; value < 1000; ++value) {
      const int length = 1 + (value > 9) + (value > 99);
      table[value][3] = static_cast<char>(length);
      for (int at = length, rest = value; at > 0; rest /= 10) {
        table[value][--at] = static_cast<char>('0' + rest % 10);
      }
    }
    return table;
  }();
  std::memcpy(out, numerals[number].data(), 4);
  return out + numerals[number][3];
}

inline char* put_mark(char* out, const Ball& ball) {
  if (ball.note == Note::split) *out++ = 'S';
  // By kind and pins, because a branch on the kind would often be mispredicted.
  const char* const symbols = "-123456789X///////////-123456789X";
  const int index = ball.pins + static_cast<int>(ball.kind) * (all_pins + 1);
  *out++ = ball.note == Note::foul ? 'F' : symbols[index];
  return out;
}

inline constexpr int longest_marks = 2 * most_balls + frames_in_game;

/// As write_marks.
inline char* put_marks(char* out, const Game& game) {
  const auto balls = game.balls();
  const std::size_t tenth = game.begun_frames() == frames_in_game
                                ? balls.size() - game.frame(frames_in_game - 1).balls.size()
                                : balls.size() - 1;
  bool second = false;
  for (std::size_t i = 0; i < balls.size(); ++i) {
    out = put_mark(out, balls[i]);
    const bool ends_frame = second | (balls[i].kind == Ball::Kind::strike);
    *out = ' ';
    out += ends_frame & (i < tenth);
    second = !ends_frame;
  }
  return out;
}

}  // namespace gamesolve::bowling
