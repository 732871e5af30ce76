#include "gamesolve/formats/pages/page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "gamesolve/core/embedded.hpp"
#include "gamesolve/formats/pages/frames.hpp"
#include "gamesolve/formats/pages/plot.hpp"
#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/reports/estimates.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/reports/review_report.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {

GAMESOLVE_EMBEDDED(page_html)
GAMESOLVE_EMBEDDED(page_css)
GAMESOLVE_EMBEDDED(page_js)

namespace {

std::string_view as_text(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// An element that holds only text.
std::string element(std::string_view tag, std::string_view text, std::string_view style = {}) {
  const std::string attribute = style.empty() ? "" : fmt::format(R"( class="{}")", style);
  return fmt::format("<{0}{1}>{2}</{0}>", tag, attribute, xml_escaped(text));
}

std::string section(std::string_view title, const std::string& content) {
  return "<section>" + element("h2", title) + content + "</section>\n";
}

std::string paragraphs(const std::vector<std::string>& texts) {
  std::string html;
  for (const std::string& text : texts) html += element("p", text);
  return html;
}

/// The line is the first `steps` frames.
std::string page(const Provenance& source, const Position& first, const Frames& frames,
                 std::size_t steps, const std::vector<std::string>& summary,
                 const std::string& sections) {
  const std::string title = (source.name.empty() ? "" : source.name + ": ") + first.variant();
  const std::string notes =
      source.comments.empty() ? "" : section("Notes", paragraphs(source.comments));
  return fmt::format(fmt::runtime(as_text(page_html())), fmt::arg("title", xml_escaped(title)),
                     fmt::arg("style", as_text(page_css())), fmt::arg("steps", steps),
                     fmt::arg("summary", paragraphs(summary)),
                     fmt::arg("board", draw_svg(first.picture())),
                     fmt::arg("sections", sections + notes), fmt::arg("frames", frames.json()),
                     fmt::arg("script", as_text(page_js())));
}

std::string step_button(std::size_t step, const std::string& move) {
  return fmt::format(R"(<button data-step="{}">{}</button>)", step, xml_escaped(move));
}

/// Adds a frame for the position and one for each move of the line, and gives their buttons.
std::string add_line(Frames& frames, Position position, const Solution& solution) {
  const std::string best = solution.best_move.value_or("");
  frames.add(position, position.move_cells(best),
             describe_status(position) +
                 (best.empty() ? "." : ". The green frame marks the move " + best + '.'));
  std::string buttons;
  for (const std::string& move : solution.best_line) {
    const Successor next = *position.play(move);
    buttons += step_button(frames.add_move(position, next), move);
    position = next.position;
  }
  return buttons;
}

std::string value_text(const Position& position, const Valuation& value) {
  if (value.outcome || !value.estimate) return describe(position, value);
  return describe(position, *value.estimate) + " (estimate)";
}

/// Best first. A click on a row shows the move.
std::string moves_table(Frames& frames, const Position& position,
                        std::vector<MoveValuation> moves) {
  rank_moves(moves);
  std::string rows;
  for (const MoveValuation& move : moves) {
    rows += fmt::format(R"(<tr data-frame="{}"><th>{}</th>{}</tr>)",
                        frames.add_move(position, *position.play(move.move)),
                        element("button", move.move),
                        element("td", value_text(position, move), outcome_name(move.outcome)));
  }
  return R"(<div class="scroll"><table id="values">)" + rows + "</table></div>";
}

std::string challenge(const Proof& proof) {
  std::string html = element("p", proof.outcome == Outcome::tie
                                      ? "Take either side and try to win. The proof answers."
                                      : "Try any defence. The proof answers.");
  int number = 0;
  for (const Strategy& strategy : proof.strategies) {
    html += fmt::format(R"(<button data-strategy="{}">Play {}</button>)", number++,
                        xml_escaped(proof.start.info().player_name(opponent(strategy.side))));
  }
  return html;
}

std::string review_caption(std::size_t ply, const ReviewedMove& played) {
  const Position& position = played.position;
  std::string text = fmt::format("{}. {} plays {}: {}. Value: {}.", ply,
                                 position.info().player_name(position.turn()), played.move,
                                 verdict_text(played), value_text(position, played.after));
  if (const auto& likely = played.before.estimate;
      played.estimated_verdict > EstimatedVerdict::good && likely) {
    return text + " Likely better: " + joined(likely->line, " ") + '.';
  }
  if (played.best_move.value_or(played.move) == played.move) return text;
  return text + fmt::format(" {} was {}: {}.", played.before.exact ? "Best" : "Better",
                            *played.best_move, describe(position, played.before));
}

}  // namespace

std::string solution_page(const Provenance& source, const Position& position,
                          const Solution& solution, const Proof* proof) {
  std::vector<std::string> summary = {describe_status(position) + '.'};
  if (solution.best_move) {
    summary[0] += (solution.exact ? " Best move: " : " Best so far: ") + *solution.best_move + '.';
  }
  if (!position.ending()) summary.push_back("Outcome: " + describe(position, solution) + '.');
  if (!solution.is_answered())
    summary.emplace_back("The search was stopped before its answer was exact.");
  if (const std::optional<Estimate>& estimate = solution.estimate) {
    summary.push_back("An estimate, which proves nothing: " + describe(position, *estimate) +
                      ". Likely line: " + joined(estimate->line, " ") + '.');
  }

  Frames frames;
  std::string sections;
  const std::string line = add_line(frames, position, solution);
  if (!line.empty()) sections += section("Best line", line);
  if (proof != nullptr && !proof->nodes.empty() && proof->branches.size() <= page_proof_moves) {
    frames.add_proof(*proof);
    sections += section("Test the proof", challenge(*proof));
  }
  if (!solution.moves.empty()) {
    sections += section("Every move", moves_table(frames, position, solution.moves));
  }
  return page(source, position, frames, solution.best_line.size() + 1, summary, sections);
}

std::string review_page(const Provenance& source, const Review& review) {
  const Position& first = review.moves.empty() ? review.last : review.moves.front().position;
  Frames frames;
  frames.add(first, {}, describe_status(first) + '.');
  std::string rows =
      "<tr><th>Ply</th><th>Move</th><th>Verdict</th><th>Best</th><th>Value</th></tr>";
  for (std::size_t ply = 1; ply <= review.moves.size(); ++ply) {
    const ReviewedMove& played = review.moves[ply - 1];
    const Position& after = ply < review.moves.size() ? review.moves[ply].position : review.last;
    frames.add(after, played.position.move_cells(played.move), review_caption(ply, played));
    rows += fmt::format(R"(<tr data-step="{0}"><td>{0}</td><td>{1}</td>{2}{3}{4}</tr>)", ply,
                        element("button", numbered_move(played)),
                        element("td", verdict_text(played), verdict_style(played)),
                        element("td", advice_text(played), played.best_move ? "" : "estimated"),
                        played.after.outcome
                            ? element("td", describe(played.position, played.after))
                            : element("td", brief(played.position, played.after), "estimated"));
  }
  return page(source, first, frames, review.moves.size() + 1, summarise(review),
              section("Value over the game", plot_review(review)) +
                  section("Moves", R"(<div class="scroll"><table>)" + rows + "</table></div>"));
}

}  // namespace gamesolve::detail
