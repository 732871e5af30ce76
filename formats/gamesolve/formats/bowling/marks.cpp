#include "gamesolve/formats/bowling/marks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gamesolve/bowling/frame_error.hpp"
#include "gamesolve/formats/bowling/grammar.hpp"
#include "gamesolve/formats/bowling/put.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::bowling {
namespace {

using Kind = Ball::Kind;

Place place_of(const char* at, std::string_view text) {
  return detail::place_after({text.data(), at});
}

std::string_view first_character(std::string_view text) {
  const char* const begin = text.data();
  detail::take_character(text);
  return {begin, text.data()};
}

std::string last_mark(const Game& game) {
  return write_marks(Frame{game.balls().last(1)});
}

/// Why the rules refuse a ball, in their own words.
Error refusal(const Game& game, int pins, Note note, Place place) {
  return {game.roll(pins, note).error().message, place};
}

/// Why a mark that has the right shape has the wrong number.
Error wrong_count(const Game& game, const Ball& ball, Place place) {
  const int standing = game.standing();
  if (game.new_rack() || ball.pins < standing) return refusal(game, ball.pins, ball.note, place);
  const int first = all_pins - standing;
  if (ball.pins == standing) {
    return frame_error(game,
                       fmt::format("{} and {} knock down all ten pins, which is written {}/", first,
                                   ball.pins, last_mark(game)),
                       place);
  }
  return frame_error(
      game,
      fmt::format("{} and {} make {} pins, but there are only ten; after {} comes at most {}, or / "
                  "for a spare",
                  first, ball.pins, first + ball.pins, first, standing - 1),
      place);
}

/// Whether the latest balls were read as a no-tap strike and what was meant to share its frame.
bool follows_no_tap_strike(const Game& game, std::size_t balls_since) {
  const auto balls = game.balls();
  if (balls.size() <= balls_since) return false;
  const Ball& ball = balls[balls.size() - balls_since - 1];
  return ball.kind == Kind::strike && ball.pins < all_pins;
}

/// Why the grammar stopped before `rest`, which holds more than dividers.
Error wrong_shape(const Game& game, std::string_view rest, std::string_view text) {
  constexpr std::string_view no_tap_hint = " (under no-tap, a first ball of 9 is a strike)";
  const std::string_view next = detail::skip_dividers(rest);
  const Place place = place_of(next.data(), text);
  const std::optional<Ball> ball = detail::leading_mark(next);
  if (!ball) {
    return frame_error(game,
                       detail::in_quotes(first_character(next)) +
                           " is not a mark; a ball is X, /, - or 1 to 9, F for a foul, or S8 for "
                           "a split",
                       place);
  }
  if (game.complete()) return refusal(game, 0, Note::none, place);

  if (game.new_rack()) {
    if (ball->kind != Kind::spare) {
      return frame_error(game, "nothing stands between the dividers before this; two misses are --",
                         place_of(next.data(), text));
    }
    return frame_error(game,
                       fmt::format("a first ball cannot be a spare; / follows a count, as in 7/, "
                                   "and ten pins at once are X{}",
                                   follows_no_tap_strike(game, 0) ? no_tap_hint : ""),
                       place);
  }

  const std::string first = last_mark(game);
  const bool divided = next.size() < rest.size();
  const bool fill_ball = game.frame(game.finished_frames()).balls.size() == 2;
  if (ball->kind == Kind::strike && (!divided || fill_ball)) {
    return frame_error(
        game,
        fmt::format("a second ball cannot be a strike; clearing the pins is written {}/", first),
        place);
  }
  return frame_error(game,
                     fmt::format("{0} needs its second ball beside it, as in {0}- or {0}/{1}",
                                 first, follows_no_tap_strike(game, 1) ? no_tap_hint : ""),
                     {1, place_of(rest.data(), text).column - 1});
}

/// The second pass: the sums, then whatever the grammar could not take.
Result<Game> read_as_written(std::string_view text, Scoring scoring) {
  const detail::ParsedMarks parsed = detail::parse_marks(text, scoring);
  Game game(scoring);
  for (const auto& [ball, at] : parsed.marks) {
    const int standing = game.standing();
    // Sums on the kind (count 0, spare 1, strike 2), as branches would often be mispredicted.
    const int kind = static_cast<int>(ball.kind);
    const int pins = ball.pins + (standing & -(kind & 1));
    const bool unmarked_spare = ((standing - pins) | kind) == 0;
    if (unmarked_spare || !game.try_roll(pins, ball.note)) {
      return wrong_count(game, ball, place_of(at, text));
    }
  }
  if (!parsed.rest.empty() && !detail::skip_dividers(parsed.rest).empty()) {
    return wrong_shape(game, parsed.rest, text);
  }
  return game;
}

bool looks_like_pin_counts(std::string_view text) {
  int counts = 0;
  for (; !(text = detail::skip_dividers(text)).empty(); ++counts) {
    const auto roll = detail::take_pin_count(text);
    if (!roll || roll->first < 0 || roll->first > all_pins) return false;
  }
  return counts > 1;
}

constexpr std::string_view em_dash = "\u2014";

/// Among frames that are run together, an em dash may stand for `-` or for `--`. The reading that
/// gives a whole game is the one that was meant.
Result<Game> read_with_em_dashes(std::string_view text, Scoring scoring) {
  std::string doubled(text);
  for (auto at = doubled.find(em_dash); at != std::string::npos; at = doubled.find(em_dash, at)) {
    // More dashes than a game has balls cannot be mended, and would take long to replace.
    if (text.size() - doubled.size() > most_balls) break;
    doubled.replace(at, em_dash.size(), "--");
  }
  const Result<Game> one = read_as_written(text, scoring);
  const Result<Game> two = read_as_written(doubled, scoring);
  if (!two || !two->complete()) return one;
  if (!one || !one->complete() || *one == *two) return two;
  return Error{"a long dash here could be one miss or two; write each miss as -",
               place_of(text.data() + text.find(em_dash), text)};
}

}  // namespace

Result<Game> read_marks(std::string_view text, Scoring scoring) {
  if (text.find(em_dash) != std::string_view::npos) return read_with_em_dashes(text, scoring);
  Result<Game> game = read_as_written(text, scoring);
  if (!game && looks_like_pin_counts(text)) {
    game = Error{game.error().message + "; these look like pin counts, which --rolls takes",
                 game.error().place};
  }
  return game;
}

Result<Game> read_rolls(std::string_view text, Scoring scoring) {
  Game game(scoring);
  // A list, as a program prints it.
  std::string_view rest = detail::trim(text);
  if (rest.starts_with('[') && rest.ends_with(']')) rest = rest.substr(1, rest.size() - 2);
  while (!(rest = detail::skip_dividers(rest)).empty()) {
    const char* const at = rest.data();
    const auto roll = detail::take_pin_count(rest);
    if (!roll) {
      const std::string_view word = rest.substr(0, rest.find_first_of(" \t,;|"));
      return frame_error(
          game,
          detail::in_quotes(word) + " is not a pin count; a roll is from 0 to 10, or F for a foul",
          place_of(at, text));
    }
    if (!game.try_roll(roll->first, roll->second)) {
      return refusal(game, roll->first, roll->second, place_of(at, text));
    }
  }
  return game;
}

std::string write_marks(const Game& game) {
  std::array<char, longest_marks> text;
  return {text.data(), put_marks(text.data(), game)};
}

std::string write_marks(const Frame& frame) {
  std::array<char, longest_marks> text;
  char* end = text.data();
  for (const Ball& ball : frame.balls) end = put_mark(end, ball);
  return {text.data(), end};
}

}  // namespace gamesolve::bowling
