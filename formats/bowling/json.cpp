#include "gamesolve/formats/bowling/json.hpp"

#include "gamesolve/bowling/score.hpp"
#include "gamesolve/formats/bowling/put.hpp"

// Nothing in a game needs escaping, so it is laid out directly, which is several times faster.
namespace gamesolve::bowling {
namespace {

/// A game with a split at every ball takes under 800 bytes.
using Buffer = std::array<char, 1024>;

char* put_frames(char* out, const Game& game, const Scores& scores) {
  out = put(out, R"("frames":[)");
  const int frames = game.begun_frames();
  for (int index = 0; index < frames; ++index) {
    const Frame frame = game.frame(index);
    out = put(out, R"({"marks":")");
    for (const Ball& ball : frame.balls) out = put_mark(out, ball);
    out = put(out, R"(","rolls":[)");
    for (const Ball& ball : frame.balls) out = put(put_small_number(out, ball.pins), ",");
    out = put(out - 1, R"(],"score":)");
    const bool settled = index < scores.settled_frames;
    out = put(settled ? put_small_number(out, scores.running[index]) : put(out, "null"), "},");
  }
  return put(out - (frames > 0), "]");
}

}  // namespace

void write_game(detail::JsonWriter& json, const Game& game, std::string_view name) {
  if (!name.empty()) json.field("name", name);
  const Scores scores = score(game);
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
