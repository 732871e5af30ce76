#include "gamesolve/formats/bowling/ball_cells.hpp"

#include <algorithm>
#include <functional>

#include "gamesolve/bowling/frame_error.hpp"
#include "gamesolve/formats/bowling/grammar.hpp"

namespace gamesolve::bowling {
namespace {

using BallCells = std::span<const Token* const>;

bool is_empty(const Token* cell) {
  return cell->text.empty();
}

/// What stands where no ball was rolled.
bool is_filler(const Token* cell) {
  return cell->text.empty() || cell->text == "-" || whole_number(cell->text) == 0;
}

std::optional<Ball> mark_in(std::string_view text) {
  if (text == "/") return detail::leading_mark(text);
  const detail::ParsedMarks parsed = detail::parse_marks(text, Scoring::traditional);
  return parsed.marks.size() == 1 && parsed.rest.empty() ? detail::leading_mark(text)
                                                         : std::nullopt;
}

Result<void> roll(Game& game, const Token& cell) {
  const auto fault = [&](const std::string& reason) {
    return frame_error(game, reason, cell.place);
  };
  std::optional<int> pins = whole_number(cell.text);
  Note note = Note::none;
  if (!pins) {
    if (cell.text.empty()) return fault("a ball's cell is empty; a miss is 0 or -");
    const std::optional<Ball> ball = mark_in(cell.text);
    if (!ball) return fault(detail::in_quotes(cell.text) + " is neither a pin count nor a mark");
    if (ball->kind == Ball::Kind::spare && game.new_rack()) {
      return fault("a first ball cannot be a spare");
    }
    pins = ball->kind == Ball::Kind::spare ? game.standing() : ball->pins;
    note = ball->note;
  }
  if (game.try_roll(*pins, note)) return {};
  return Error{game.roll(*pins, note).error().message, cell.place};
}

Result<Game> read_balls(BallCells cells, Scoring scoring, bool paired) {
  Game game(scoring);
  while (!cells.empty() && is_empty(cells.back())) cells = cells.first(cells.size() - 1);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (game.complete() && is_filler(cells[i])) continue;
    const bool begins_pair =
        paired && i % 2 == 0 && i + 1 < cells.size() && game.finished_frames() < frames_in_game - 1;
    // A paper sheet has the X in the second box.
    const bool is_late =
        begins_pair && is_empty(cells[i]) && detail::same_letters(cells[i + 1]->text, "x");
    if (is_late) ++i;
    if (Result<void> rolled = roll(game, *cells[i]); !rolled) return rolled.error();
    if (is_late || !begins_pair || !game.new_rack()) continue;
    if (!is_filler(cells[++i])) {
      return Error{
          "frame " + std::to_string(game.finished_frames()) + ": a strike has no second ball",
          cells[i]->place};
    }
  }
  return game;
}

}  // namespace

Result<Game> read_paired_balls(BallCells cells, Scoring scoring) {
  return read_balls(cells, scoring, true);
}

Result<Game> read_numbered_balls(BallCells cells, Scoring scoring) {
  const Result<Game> paired = read_balls(cells, scoring, true);
  const Result<Game> packed = read_balls(cells, scoring, false);
  const bool has_gaps = !std::ranges::is_partitioned(cells, std::not_fn(is_empty));
  if (!packed) return paired || has_gaps ? paired : packed;
  if (!paired || !paired->complete()) return packed;
  if (!packed->complete() || *paired == *packed) return paired;
  return Error{"a 0 after a strike could be a miss or no ball; leave the cell empty for no ball",
               cells.front()->place};
}

std::optional<int> whole_number(std::string_view text) {
  const std::size_t point = text.find_first_of(".,");
  if (point != text.npos && text.size() - point <= 3 &&
      text.find_first_not_of('0', point + 1) == text.npos) {
    text = text.substr(0, point);
  }
  return detail::parse_integer(text);
}

}  // namespace gamesolve::bowling
