#include "gamesolve/formats/bowling/marks_line.hpp"

#include <algorithm>

#include "gamesolve/bowling/frame_error.hpp"
#include "gamesolve/formats/bowling/grammar.hpp"
#include "gamesolve/formats/bowling/marks.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::bowling {

NamedMarks split_name(std::string_view text) {
  if (text.find(':') == std::string_view::npos) return {{}, text};
  const std::size_t colon = text.rfind(':');
  const std::string_view name = detail::trim(text.substr(0, colon));
  // A stray colon must not turn the first frames into a name. A bowler's number is a name.
  if (detail::leading_mark(name) && !std::ranges::all_of(name, detail::is_digit)) {
    const detail::ParsedMarks parsed = detail::parse_marks(name, Scoring::traditional);
    if (parsed.rest.empty() && parsed.marks.size() > 3) return {{}, text};
  }
  return {name, text.substr(colon + 1)};
}

Error placed_within(Error error, std::string_view part, std::string_view whole, Place start) {
  const int offset = error.place.column - 1;
  error.place = detail::place_after({whole.data(), part.data()}, start);
  if (error.place.column > 0) error.place.column += offset;
  return error;
}

Error unfinished_error(const Game& game, std::string_view marks) {
  const int frames_left = frames_in_game - game.begun_frames();
  std::string lack;
  if (game.begun_frames() > game.finished_frames()) {
    const Frame frame = game.frame(game.finished_frames());
    const bool lone_strike = frame.kind() == Frame::Kind::strike && frame.balls.size() == 1;
    lack = write_marks(frame) + (lone_strike ? " needs two more balls" : " needs another ball");
    if (frames_left > 0) lack += ", and ";
  }
  if (frames_left > 0) {
    lack += detail::counted(frames_left, "more frame") + " must follow";
  }
  return frame_error(game, "the game is unfinished: " + lack,
                     detail::place_after(marks.substr(0, marks.find_last_not_of(" \t\r\n") + 1)));
}

}  // namespace gamesolve::bowling
