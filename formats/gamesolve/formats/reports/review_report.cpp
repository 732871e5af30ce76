#include "gamesolve/formats/reports/review_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/reports/estimates.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/text/escape.hpp"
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
  const auto estimated = [&](EstimatedVerdict verdict) {
    return static_cast<int>(std::ranges::count_if(review.moves, [&](const ReviewedMove& played) {
      return played.position.turn() == side && played.estimated_verdict == verdict;
    }));
  };
  const std::array guesses = {
      estimated(EstimatedVerdict::good), estimated(EstimatedVerdict::inaccuracy),
      estimated(EstimatedVerdict::mistake), estimated(EstimatedVerdict::blunder)};
  const int guessed = guesses[0] + guesses[1] + guesses[2] + guesses[3];
  const int unknown = count(Judgement::unknown) - guessed;
  const std::string& person = review.players[static_cast<int>(side)];
  const std::string name =
      review.last.info().player_name(side) + (person.empty() ? "" : " (" + printable(person) + ')');
  std::vector<std::string> parts;
  const int proven =
      count(Judgement::best) + count(Judgement::inaccuracy) + count(Judgement::blunder);
  if (proven > 0 || guessed == 0) {
    parts.push_back(fmt::format("{}, {}, {}", counted(count(Judgement::best), "best move"),
                                counted(count(Judgement::inaccuracy), "inaccuracy", "inaccuracies"),
                                counted(count(Judgement::blunder), "blunder")));
  }
  if (guessed > 0) {
    parts.push_back(fmt::format("by estimate {}, {}, {}, {}", counted(guesses[0], "good move"),
                                counted(guesses[1], "inaccuracy", "inaccuracies"),
                                counted(guesses[2], "mistake"), counted(guesses[3], "blunder")));
  }
  return name + ": " + joined(parts, "; ") +
         (unknown > 0 ? fmt::format(", {} unknown.", unknown) : ".");
}

/// The few moves that are estimated to have cost most, in playing order.
std::string estimated_turning_points(const Review& review) {
  constexpr std::size_t most_named = 3;
  std::vector<const ReviewedMove*> faults;
  for (const ReviewedMove& played : review.moves) {
    if (played.estimated_verdict >= EstimatedVerdict::mistake) faults.push_back(&played);
  }
  std::ranges::stable_sort(faults, {}, [](const ReviewedMove* played) {
    return *expectation_of(played->after) - *expectation_of(played->before);
  });
  faults.resize(std::min(faults.size(), most_named));
  std::ranges::sort(faults);
  std::vector<std::string> parts;
  parts.reserve(faults.size());
  for (const ReviewedMove* played : faults) {
    const std::string better =
        played->before.estimate ? " in place of " + played->before.estimate->move : "";
    parts.push_back(fmt::format("at ply {}, {} played {}{}", played - review.moves.data() + 1,
                                mover(*played), played->move, better));
  }
  if (parts.empty()) return "By the estimates, no one move turned the game.";
  return "Estimated turning points: " + joined(parts, "; ") + '.';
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
                 ? "No turning point was proven within the limit."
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
    const bool stands_out = colour && i == verdict_column && row[i].ends_with("blunder");
    line += stands_out ? "\033[1;31m" + row[i] + "\033[0m" : row[i];
    if (i + 1 < row.size()) line.append(widths[i] + 2 - character_count(row[i]), ' ');
  }
  return line + '\n';
}

}  // namespace

std::string_view verdict_name(Judgement verdict) {
  constexpr std::array<std::string_view, 4> names = {"best", "inaccuracy", "blunder", "unknown"};
  return names[static_cast<std::size_t>(verdict)];
}

std::string_view verdict_name(EstimatedVerdict verdict) {
  constexpr std::array<std::string_view, 4> names = {"good", "inaccuracy", "mistake", "blunder"};
  return names[static_cast<std::size_t>(verdict)];
}

std::string verdict_text(const ReviewedMove& played) {
  if (!played.estimated_verdict) return std::string(verdict_name(played.verdict));
  return '~' + std::string(verdict_name(*played.estimated_verdict));
}

std::string advice_text(const ReviewedMove& played) {
  return played.best_move.value_or(played.before.estimate ? '~' + played.before.estimate->move
                                                          : "?");
}

std::string numbered_move(const ReviewedMove& played) {
  if (!played.position.plies_left()) return played.move;
  return std::to_string(played.number) + (played.position.turn() == Player::first ? ". " : "... ") +
         played.move;
}

std::string brief(const Position& position, const Valuation& value) {
  if (!value.outcome && value.estimate) {
    const double share = value.estimate->expectation;
    const Player ahead = share >= 0.5 ? position.turn() : opponent(position.turn());
    return fmt::format("~{} {:.0f}%", position.info().player_name(ahead),
                       std::min(100 * std::max(share, 1 - share), 99.0));
  }
  if (!value.outcome) return "unknown";
  if (value.outcome == Outcome::tie) return "tie";
  const Player winner = value.outcome == Outcome::win ? position.turn() : opponent(position.turn());
  const std::string text = position.info().player_name(winner) + " wins";
  if (value.plies) return fmt::format("{} in {}", text, counted(*value.plies, "ply", "plies"));
  return value.score ? fmt::format("{} by {}", text, std::abs(*value.score)) : text;
}

std::string review_json(const Review& review) {
  std::string text;
  int ply = 0;
  for (const ReviewedMove& played : review.moves) {
    JsonWriter json(text);
    json.begin_object().field("ply", ++ply).field("turn", mover(played)).field("move", played.move);
    json.field("best_move", played.best_move).field("verdict", verdict_name(played.verdict));
    if (played.estimated_verdict)
      json.field("estimated_verdict", verdict_name(*played.estimated_verdict));
    if (played.position.plies_left()) json.field("move_number", played.number);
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
      "plies_after,score_after,estimated_verdict,estimated_move,expectation_before,expectation_"
      "after\n";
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
    const std::string likely = played.before.estimate ? played.before.estimate->move : "";
    csv.plain(played.estimated_verdict ? verdict_name(*played.estimated_verdict) : "")
        .text(likely, !likely.empty() && !parse_integer(likely));
    for (const Valuation* value : {&played.before, &played.after}) {
      csv.plain(value->estimate ? fmt::format("{:.3f}", value->estimate->expectation) : "");
    }
    text += '\n';
  }
  return text;
}

std::string review_text(const Review& review, bool colour) {
  std::vector<Cells> rows = {{"Ply", "Side", "Move", "Verdict", "Best", "Before", "After"}};
  for (const ReviewedMove& played : review.moves) {
    rows.push_back({std::to_string(rows.size()), mover(played), numbered_move(played),
                    verdict_text(played), advice_text(played),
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
  if (review.last_value.estimate && !review.last_value.outcome) {
    result += ". Estimate: " + describe(review.last, *review.last_value.estimate);
  } else if (!review.last.ending()) {
    result += "; with best play: " + describe(review.last, review.last_value);
  }
  std::vector<std::string> sentences = {result + '.', turning_point(review),
                                        tally(review, Player::first),
                                        tally(review, Player::second)};
  if (std::ranges::any_of(review.moves, [](const ReviewedMove& played) {
        return played.estimated_verdict.has_value();
      })) {
    sentences.insert(sentences.begin() + 2, estimated_turning_points(review));
    sentences.emplace_back("~ marks an estimate, which proves nothing.");
  }
  return sentences;
}

}  // namespace gamesolve::detail
