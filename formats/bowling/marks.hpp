#pragma once

#include <string>
#include <string_view>

#include "gamesolve/bowling/game.hpp"

namespace gamesolve::bowling {

/// Reads a game, finished or not, as a score sheet has it. It forgives:
/// - `x` for `X`; `0`, `G` or any typographic dash for `-`; `(8)` or a circled 8 for `S8`
/// - frames run together, or divided by blanks, commas, semicolons or `|`
/// - fill balls after `||`, or standing apart
///
/// Error columns count from the start of `text`, on line 1.
Result<Game> read_marks(std::string_view text, Scoring scoring = Scoring::traditional);

/// Reads pin counts, such as `10 7 3`, with `F` for a foul.
Result<Game> read_rolls(std::string_view text, Scoring scoring = Scoring::traditional);

/// `Ann: X 7/`, divided. Both parts are views into the text.
struct NamedMarks {
  std::string_view name;
  std::string_view marks;
};
NamedMarks split_name(std::string_view text);

/// Moves the place of an error in `part` to where it is in `whole`, which begins at `start`.
Error placed_within(Error error, std::string_view part, std::string_view whole, Place start);

/// What an unfinished game lacks. The place is just after `marks`, which it was read from.
Error unfinished_error(const Game& game, std::string_view marks);

/// The canonical form: `X 7/ S81 F- ...`.
std::string write_marks(const Game& game);
std::string write_marks(const Frame& frame);

/// The same for writers of many games: each fills a buffer and returns the end of its text.
inline constexpr int longest_marks = 2 * most_balls + frames_in_game;
char* put_marks(char* out, const Game& game);
inline char* put_mark(char* out, const Ball& ball) {
  if (ball.note == Note::split) *out++ = 'S';
  // By kind and pins, because a branch on the kind would often be mispredicted.
  const char* const symbols = "-123456789X///////////-123456789X";
  const int index = ball.pins + static_cast<int>(ball.kind) * (all_pins + 1);
  *out++ = ball.note == Note::foul ? 'F' : symbols[index];
  return out;
}

}  // namespace gamesolve::bowling
