#include "gamesolve/formats/bowling/json.hpp"

#include "gamesolve/formats/bowling/put.hpp"

// Nothing in a game needs escaping, so it is laid out directly, which is several times faster.
namespace gamesolve::bowling {
namespace {

/// A game with a split at every ball takes under 800 bytes.
using Buffer = std::array<char, 1024>;

/// A frame up to its score.
char* put_balls(char* out, std::span<const Ball> balls) {
  out = put(out, R"({"marks":")");
  for (const Ball& ball : balls) out = put_mark(out, ball);
  out = put(out, R"(","rolls":[)");
  for (const Ball& ball : balls) out = put(put_small_number(out, ball.pins), ",");
  return put(out - 1, R"(],"score":)");
}

/// The same, laid out beforehand for each frame of one rack with no foul or split.
class PlainFrames {
 public:
  PlainFrames() {
    for (int first = 0; first <= all_pins; ++first) {
      const Game begun = *Game().roll(first);
      add(begun.balls());
      for (int second = 0; first < all_pins && first + second <= all_pins; ++second) {
        add(begun.roll(second)->balls());
      }
    }
  }

  char* put(char* out, std::span<const Ball> balls) const {
    const Text& text = texts_[index_of(balls)];
    std::memcpy(out, text.bytes.data(), text.bytes.size());
    return out + text.length;
  }

 private:
  struct Text {
    std::array<char, 48> bytes;
    std::ptrdiff_t length;
  };
  static constexpr std::size_t counts = all_pins + 1;

  static std::size_t index_of(std::span<const Ball> balls) {
    return ((balls.size() - 1) * counts + balls.front().pins) * counts + balls.back().pins;
  }
  void add(std::span<const Ball> balls) {
    Text& text = texts_[index_of(balls)];
    text.length = put_balls(text.bytes.data(), balls) - text.bytes.data();
  }

  std::array<Text, 2 * counts * counts> texts_{};
};

char* put_frames(char* out, const Game& game, const Scores& scores) {
  static const PlainFrames plain_frames;
  out = put(out, R"("frames":[)");
  const int frames = game.begun_frames();
  for (int index = 0; index < frames; ++index) {
    const std::span<const Ball> balls = game.frame(index).balls;
    const bool plain = index < frames_in_game - 1 && balls.front().note == Note::none &&
                       balls.back().note == Note::none;
    out = plain ? plain_frames.put(out, balls) : put_balls(out, balls);
    const bool settled = index < scores.settled_frames;
    out = put(settled ? put_small_number(out, scores.running[index]) : put(out, "null"), "},");
  }
  return put(out - (frames > 0), "]");
}

}  // namespace

void write_game(detail::JsonWriter& json, const Game& game, const Scores& scores,
                std::string_view name) {
  if (!name.empty()) json.field("name", name);
  const Tally counts = tally(game);
  Buffer text;
  char* out = put(text.data(), R"({"valid":true,"complete":)");
  out = game.complete() ? put(out, "true") : put(out, "false");
  out = put(put(out, R"(,"rules":")"), to_string(game.scoring()));
  out = put_marks(put(out, R"(","marks":")"), game);
  out = put_small_number(put(out, R"(","total":)"), scores.total);
  out = put_small_number(put(out, R"(,"max_possible":)"),
                         game.complete() ? scores.total : max_possible(game));
  out = put_small_number(put(out, R"(,"strikes":)"), counts.strikes);
  out = put_small_number(put(out, R"(,"spares":)"), counts.spares);
  out = put_small_number(put(out, R"(,"opens":)"), counts.opens);
  out = put_frames(put(out, ","), game, scores);
  json.members_of({text.data(), put(out, "}")});
}

void write_trace(detail::JsonWriter& json, const Game& game) {
  json.key("trace").begin_array();
  for (const Game& stage : history(game)) {
    Buffer text;
    char* out = put_small_number(put(text.data(), R"({"pins":)"), stage.balls().back().pins);
    out = put_frames(put(out, ","), stage, score(stage));
    json.raw({text.data(), put(out, "}")});
  }
  json.end_array();
}

}  // namespace gamesolve::bowling
