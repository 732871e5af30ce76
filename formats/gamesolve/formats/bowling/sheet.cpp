#include "gamesolve/formats/bowling/sheet.hpp"

#include <fmt/format.h>

#include <vector>

#include "gamesolve/bowling/score.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/bowling/marks.hpp"
#include "gamesolve/formats/text/escape.hpp"

namespace gamesolve::bowling {
namespace {

using detail::counted;

/// A frame's part of the sheet.
struct Box {
  std::vector<std::optional<Ball>> slots;
  std::string running_total;
};

std::vector<Box> boxes_of(const Game& game) {
  const Scores scores = score(game);
  std::vector<Box> boxes(frames_in_game);
  for (int index = 0; index < frames_in_game; ++index) {
    Box& box = boxes[index];
    const bool has_fill = index == frames_in_game - 1 && game.scoring() != Scoring::world;
    if (index < game.begun_frames()) {
      const Frame frame = game.frame(index);
      // By custom a strike goes in the corner box.
      if (frame.kind() == Frame::Kind::strike && !has_fill) box.slots.emplace_back();
      box.slots.insert(box.slots.end(), frame.balls.begin(), frame.balls.end());
    }
    box.slots.resize(has_fill ? 3 : 2);
    if (index < scores.settled_frames) box.running_total = std::to_string(scores.running[index]);
  }
  return boxes;
}

std::string mark_of(const std::optional<Ball>& ball) {
  return ball ? write_marks(Frame{{&*ball, 1}}) : "";
}

std::string heading(const Game& game, std::string_view name) {
  if (game.scoring() == Scoring::traditional) return std::string(name);
  const std::string rules = fmt::format("{} rules", to_string(game.scoring()));
  return name.empty() ? rules : fmt::format("{} ({})", name, rules);
}

std::array<std::string, 2> summary(const Game& game) {
  std::string state = describe(game);
  state[0] = detail::to_upper(state[0]);
  const Tally counts = tally(game);
  return {state, fmt::format("{}, {}, {}", counted(counts.strikes, "strike"),
                             counted(counts.spares, "spare"), counted(counts.opens, "open"))};
}

std::string svg_text(int x, int y, int size, std::string_view anchor, std::string_view text) {
  if (text.empty()) return {};
  return fmt::format(R"(<text x="{}" y="{}" font-size="{}" text-anchor="{}">{}</text>)"
                     "\n",
                     x, y, size, anchor, detail::xml_escaped(text));
}

std::string svg_box(int x, int y, int width, int height, std::string_view fill = "none") {
  return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}" stroke="#333"/>)"
                     "\n",
                     x, y, width, height, fill);
}

}  // namespace

std::string describe(const Game& game) {
  const Scores scores = score(game);
  if (game.complete()) return fmt::format("complete, total {}", scores.total);
  return fmt::format("unfinished: {} played, {} after {}, best possible {}",
                     counted(game.finished_frames(), "frame"), scores.total,
                     counted(scores.settled_frames, "settled frame"), max_possible(game));
}

std::string draw_sheet(const Game& game, std::string_view name) {
  std::string rule = "+";
  std::string numbers = "|";
  std::string marks = "|";
  std::string totals = "|";
  int number = 0;
  for (const Box& box : boxes_of(game)) {
    const std::size_t width = 2 * box.slots.size() + 1;
    rule += std::string(width, '-') + '+';
    numbers += fmt::format("{:^{}}|", ++number, width);
    for (const auto& slot : box.slots) marks += fmt::format("{:>2}", mark_of(slot));
    marks += " |";
    totals += fmt::format("{:>{}} |", box.running_total, width - 1);
  }
  const std::string title = detail::printable(heading(game, name));
  const auto [state, counts] = summary(game);
  return fmt::format("{0}{1}\n{2}\n{1}\n{3}\n{4}\n{1}\n{5}\n{6}\n",
                     title.empty() ? "" : title + '\n', rule, numbers, marks, totals, state,
                     counts);
}

std::string draw_sheet_svg(const Game& game, std::string_view name) {
  constexpr int margin = 12;
  constexpr int slot = 30;
  constexpr int band = 22;
  const std::string title = heading(game, name);
  const int top = margin + (title.empty() ? 0 : slot);
  const int marks_top = top + band;
  const int bottom = marks_top + 2 * slot + 6;

  std::string body = svg_text(margin, margin + 18, 18, "start", title);
  int x = margin;
  int number = 0;
  for (const Box& box : boxes_of(game)) {
    const int width = slot * static_cast<int>(box.slots.size());
    body += svg_box(x, top, width, band, "#e8e8e8");
    body += svg_text(x + width / 2, top + 16, 13, "middle", std::to_string(++number));
    body += svg_box(x, marks_top, width, bottom - marks_top);
    body += svg_text(x + width / 2, bottom - 11, 20, "middle", box.running_total);
    for (const auto& ball : box.slots) {
      if (&ball != box.slots.data()) body += svg_box(x, marks_top, slot, slot);
      std::string mark = mark_of(ball);
      if (ball && ball->note == Note::split) {
        mark = std::to_string(ball->pins);
        body += fmt::format(R"(<circle cx="{}" cy="{}" r="11" fill="none" stroke="#c22"/>)"
                            "\n",
                            x + slot / 2, marks_top + slot / 2);
      }
      body += svg_text(x + slot / 2, marks_top + 21, 17, "middle", mark);
      x += slot;
    }
  }
  int y = bottom;
  for (const std::string& line : summary(game)) {
    body += svg_text(margin, y += band, 14, "start", line);
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="sans-serif" role="img">)"
      "\n<title>{2}</title>\n"
      R"(<rect width="{0}" height="{1}" fill="#fff"/>)"
      "\n{3}</svg>\n",
      x + margin, y + margin, "Bowling score sheet: " + write_marks(game), body);
}

std::string draw_trace(const Game& game) {
  std::string text = "Roll  Pins  Frames, each with its running total once settled\n";
  for (const Game& stage : history(game)) {
    text += fmt::format("{:>4}  {:>4} ", stage.balls().size(), int{stage.balls().back().pins});
    const Scores scores = score(stage);
    for (int index = 0; index < stage.begun_frames(); ++index) {
      const bool settled = index < scores.settled_frames;
      text += fmt::format(" [{}{}]", write_marks(stage.frame(index)),
                          settled ? fmt::format(" {}", scores.running[index]) : "");
    }
    text += '\n';
  }
  return text;
}

}  // namespace gamesolve::bowling
