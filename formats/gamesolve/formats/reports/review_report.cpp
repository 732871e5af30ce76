#include "gamesolve/formats/reports/review_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

const std::string& mover(const ReviewedMove& played) {
  return played.position.info().player_name(played.position.turn());
}

std::string tally(const Review& review, Player side) {
  const auto count = [&](Judgement verdict) {
    return static_cast<int>(std::ranges::count_if(review.moves, [&](const ReviewedMove& played) {
      return played.position.turn() == side && played.verdict == verdict;
    }));
  };
  const int unknown = count(Judgement::unknown);
  return fmt::format("{}: {}, {}, {}{}.", review.last.info().player_name(side),
                     counted(count(Judgement::best), "best move"),
                     counted(count(Judgement::inaccuracy), "inaccuracy", "inaccuracies"),
                     counted(count(Judgement::blunder), "blunder"),
                     unknown > 0 ? fmt::format(", {} unknown", unknown) : "");
}

/// The last move that is known to have changed the outcome, or to have left it open.
std::string turning_point(const Review& review) {
  for (auto ply = std::ssize(review.moves); ply > 0; --ply) {
    const ReviewedMove& played = review.moves[ply - 1];
    if (played.verdict == Judgement::blunder) {
      const bool had_win = played.before.outcome == Outcome::win;
      return fmt::format(
          "The last blunder was at ply {}: {} played {}{}.", ply, mover(played), played.move,
          played.best_move ? ", but " + *played.best_move + (had_win ? " wins" : " does not lose")
                           : "");
    }
    if (played.verdict == Judgement::unknown && !(played.before.outcome && played.after.outcome)) {
      return ply == std::ssize(review.moves)
                 ? "No turning point was found within the limit."
                 : fmt::format("No move after ply {} changed the outcome.", ply);
    }
  }
  return "No move changed the outcome.";
}

using Cells = std::array<std::string, 7>;
constexpr std::size_t verdict_column = 3;

std::string table_line(const Cells& row, const std::array<int, 7>& widths, bool colour) {
  std::string line;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const bool stands_out = colour && i == verdict_column && row[i] == "blunder";
    line += stands_out ? "\033[1;31m" + row[i] + "\033[0m" : row[i];
    if (i + 1 < row.size()) line.append(widths[i] + 2 - character_count(row[i]), ' ');
  }
  return line + '\n';
}

/// Short enough for two to stand in one row: `X wins in 5`, `O wins by 12`, `tie`.
std::string brief(const Position& position, const Valuation& value) {
  if (!value.outcome) return "unknown";
  if (value.outcome == Outcome::tie) return "tie";
  const Player winner = value.outcome == Outcome::win ? position.turn() : opponent(position.turn());
  const std::string text = position.info().player_name(winner) + " wins";
  if (value.plies) return fmt::format("{} in {}", text, counted(*value.plies, "ply", "plies"));
  return value.score ? fmt::format("{} by {}", text, std::abs(*value.score)) : text;
}

}  // namespace

std::string_view verdict_name(Judgement verdict) {
  constexpr std::array<std::string_view, 4> names = {"best", "inaccuracy", "blunder", "unknown"};
  return names[static_cast<std::size_t>(verdict)];
}

std::string review_json(const Review& review) {
  std::string text;
  int ply = 0;
  for (const ReviewedMove& played : review.moves) {
    JsonWriter json(text);
    json.begin_object().field("ply", ++ply).field("turn", mover(played)).field("move", played.move);
    json.field("best_move", played.best_move).field("verdict", verdict_name(played.verdict));
    write_valuation(json.key("before").begin_object(), played.position, played.before);
    write_valuation(json.end_object().key("after").begin_object(), played.position, played.after);
    json.end_object().end_object();
    text += '\n';
  }
  return text;
}

std::string review_csv(const Review& review) {
  std::string text =
      "ply,turn,move,best_move,verdict,outcome_before,plies_before,score_before,outcome_after,"
      "plies_after,score_after\n";
  int ply = 0;
  for (const ReviewedMove& played : review.moves) {
    CsvWriter csv(text);
    csv.plain(std::to_string(++ply)).plain(mover(played));
    for (const std::string& move : {played.move, played.best_move.value_or("")}) {
      csv.text(move, !parse_integer(move));
    }
    csv.plain(verdict_name(played.verdict));
    for (const Valuation* value : {&played.before, &played.after}) {
      csv.plain(outcome_name(value->outcome));
      for (const auto& number : {value->plies, value->score}) {
        csv.plain(number ? std::to_string(*number) : "");
      }
    }
    text += '\n';
  }
  return text;
}

std::string review_text(const Review& review, bool colour) {
  std::vector<Cells> rows = {{"Ply", "Side", "Move", "Verdict", "Best", "Before", "After"}};
  for (const ReviewedMove& played : review.moves) {
    rows.push_back({std::to_string(rows.size()), mover(played), played.move,
                    std::string(verdict_name(played.verdict)), played.best_move.value_or("?"),
                    brief(played.position, played.before), brief(played.position, played.after)});
  }
  std::array<int, 7> widths{};
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], character_count(row[i]));
    }
  }
  std::string text = draw_text(review.last.picture(), {}, colour) + '\n';
  for (const Cells& row : rows) text += table_line(row, widths, colour);
  return text + '\n' + joined(summarise(review), "\n") + '\n';
}

std::vector<std::string> summarise(const Review& review) {
  std::string result = describe_status(review.last);
  if (!review.last.ending())
    result += "; with best play: " + describe(review.last, review.last_value);
  return {result + '.', turning_point(review), tally(review, Player::first),
          tally(review, Player::second)};
}

}  // namespace gamesolve::detail
