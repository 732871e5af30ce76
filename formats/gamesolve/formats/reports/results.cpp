#include "gamesolve/formats/reports/results.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/reports/drawing.hpp"
#include "gamesolve/formats/reports/estimates.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

double to_microseconds(double seconds) {
  return std::round(seconds * 1e6) / 1e6;
}

std::string or_blank(std::optional<int> number) {
  return number ? std::to_string(*number) : "";
}

/// Whether bounds must stand in for the answer.
bool has_bounds(const Valuation& valuation) {
  return !valuation.exact || (!valuation.score && !valuation.outcome);
}

/// A win whose shortest length the draw rules hide.
bool is_lengthened(const Valuation& valuation) {
  return valuation.score && valuation.plies_at_most;
}

std::string describe_draw(DrawRule rule) {
  if (rule == DrawRule::dead_position) return "a tie, since neither side can mate";
  return rule == DrawRule::repetition ? "a tie by repetition" : "a tie by the fifty-move rule";
}

/// The members that only some valuations have.
void write_extras(JsonWriter& json, const Position& position, const Valuation& valuation) {
  if (position.info().wins_are_mates) json.field("mate", mate_in(position, valuation));
  if (const std::string_view reason = reason_of(valuation); !reason.empty())
    json.field("reason", reason);
  if (!has_bounds(valuation)) {
    if (is_lengthened(valuation)) json.field("plies_at_most", valuation.plies_at_most);
    return;
  }
  json.key("bounds").begin_object();
  json.field("lower", valuation.bounds.lower).field("upper", valuation.bounds.upper).end_object();
  json.field("plies_at_most", valuation.plies_at_most);
  write_estimate(json, valuation.estimate);
}

/// How many of so many plies are the winner's, if turns alternate.
int winner_moves(Outcome outcome, int plies) {
  return (plies + int{outcome == Outcome::win}) / 2;
}

bool turns_alternate(Position position, const std::vector<std::string>& line) {
  for (const std::string& move : line) {
    Result<Successor> next = position.play(move);
    if (!next || next->step.same_side) return false;
    position = std::move(next->position);
  }
  return true;
}

std::string describe_unknown(const Position& position, const Valuation& valuation) {
  const std::string& mover = position.info().player_name(position.turn());
  if (valuation.no_threat_win) return "unknown: " + mover + " has no win by such threats";
  const auto [lower, upper] = valuation.bounds;
  if (position.scoring() != Scoring::outcome && upper - lower < max_score) {
    return "unknown: " + mover + "'s score is from " + std::to_string(lower) + " to " +
           std::to_string(upper);
  }
  if (lower >= 0) return "unknown, but " + mover + " does not lose";
  return upper <= 0 ? "unknown, but " + mover + " does not win" : "unknown";
}

std::string describe(const Position& position, const Valuation& valuation, bool alternate) {
  if (!valuation.outcome) return describe_unknown(position, valuation);
  const Outcome outcome = *valuation.outcome;
  if (outcome == Outcome::tie) {
    if (valuation.draw_rule) return describe_draw(*valuation.draw_rule);
    if (!valuation.tie_by_counter) return "a tie";
    return "a tie: nobody can force a win in the " +
           counted(position.plies_left().value_or(0), "ply", "plies") + " left";
  }
  const GameInfo& info = position.info();
  const Player winner = outcome == Outcome::win ? position.turn() : opponent(position.turn());
  std::string text = info.player_name(winner) + (info.wins_are_mates ? " mates" : " wins");
  if (position.scoring() == Scoring::margin) {
    if (valuation.score)
      return text + " by " + counted(std::abs(*valuation.score), info.margin_unit);
    const int least = std::min(std::abs(valuation.bounds.lower), std::abs(valuation.bounds.upper));
    return valuation.exact ? text : text + " by at least " + counted(least, info.margin_unit);
  }
  const std::optional<int> plies = valuation.plies ? valuation.plies : valuation.plies_at_most;
  if (!plies) return text;
  text += valuation.plies ? " in " : " in at most ";
  const std::string length = counted(*plies, "ply", "plies");
  const int moves = winner_moves(outcome, *plies);
  if (!alternate || moves == 0) return text + length;
  return text + counted(moves, "move") + " (" + length + ')';
}

/// Best first.
std::string list_moves(const Position& position, std::vector<MoveValuation> moves, bool alternate) {
  rank_moves(moves);
  std::size_t width = 0;
  for (const MoveValuation& move : moves) width = std::max(width, move.move.size());
  std::string text;
  for (const MoveValuation& move : moves) {
    const bool is_guess = move.estimate && !move.outcome;
    text += "  " + move.move + std::string(width + 2 - move.move.size(), ' ') +
            (is_guess ? "estimate: " + detail::describe(position, *move.estimate)
                      : describe(position, move, alternate)) +
            '\n';
  }
  return text;
}

}  // namespace

std::string_view outcome_name(std::optional<Outcome> outcome) {
  if (!outcome) return "unknown";
  return outcome == Outcome::win ? "win" : outcome == Outcome::tie ? "tie" : "loss";
}

std::string_view reason_of(const Valuation& valuation) {
  if (valuation.no_threat_win) return "no-threat-win";
  if (valuation.draw_rule) return name_of(*valuation.draw_rule);
  return valuation.tie_by_counter ? "plies-left" : "";
}

std::optional<int> mate_in(const Position& position, const Valuation& valuation) {
  if (!position.info().wins_are_mates || !valuation.plies ||
      valuation.outcome.value_or(Outcome::tie) == Outcome::tie) {
    return std::nullopt;
  }
  return static_cast<int>(*valuation.outcome) * winner_moves(*valuation.outcome, *valuation.plies);
}

void write_valuation(JsonWriter& json, const Position& position, const Valuation& valuation) {
  json.field("outcome", outcome_name(valuation.outcome));
  json.field("plies", valuation.plies).field("score", valuation.score);
  write_extras(json, position, valuation);
}

void write_solution(JsonWriter& json, const Position& position, const Solution& solution,
                    const Query& query) {
  const GameInfo& info = position.info();
  json.field("game", info.name).field("turn", info.player_name(solution.turn));
  json.field("outcome", outcome_name(solution.outcome));
  json.field("winner",
             solution.winner ? std::optional(info.player_name(*solution.winner)) : std::nullopt);
  json.field("exact", solution.exact).field("best_move", solution.best_move);
  json.field("plies", solution.plies).field("score", solution.score);
  write_extras(json, position, solution);
  if (query.best_line) json.field("best_line", solution.best_line);
  if (query.all) {
    json.key("moves").begin_array();
    for (const MoveValuation& move : solution.moves) {
      write_valuation(json.begin_object().field("move", move.move), position, move);
      json.end_object();
    }
    json.end_array();
  }
  json.field("nodes", solution.nodes).field("seconds", to_microseconds(solution.seconds));
}

std::vector<std::string> solution_columns(const Query& query) {
  std::vector<std::string> columns = {"game",          "turn",      "outcome",     "winner",
                                      "exact",         "best_move", "plies",       "score",
                                      "mate",          "reason",    "lower_bound", "upper_bound",
                                      "plies_at_most", "nodes",     "seconds"};
  if (query.best_line) columns.emplace_back("best_line");
  if (query.all) columns.emplace_back("moves");
  return columns;
}

void write_solution(CsvWriter& csv, const Position& position, const Solution& solution,
                    const Query& query) {
  const GameInfo& info = position.info();
  csv.plain(info.name).plain(info.player_name(solution.turn)).plain(outcome_name(solution.outcome));
  csv.plain(solution.winner ? info.player_name(*solution.winner) : "");
  // A spreadsheet would make a date of the move 11-15.
  const std::string move = solution.best_move.value_or("");
  csv.plain(solution.exact ? "true" : "false").text(move, !parse_integer(move));
  csv.plain(or_blank(solution.plies)).plain(or_blank(solution.score));
  csv.plain(or_blank(mate_in(position, solution)));
  csv.plain(reason_of(solution));
  if (has_bounds(solution)) {
    csv.number(solution.bounds.lower).number(solution.bounds.upper);
    csv.plain(or_blank(solution.plies_at_most));
  } else {
    csv.plain("").plain("").plain(is_lengthened(solution) ? or_blank(solution.plies_at_most) : "");
  }
  csv.plain(std::to_string(solution.nodes)).plain(std::to_string(solution.seconds));
  if (query.best_line) {
    const std::string line = joined(solution.best_line, " ");
    csv.text(line, !parse_integer(line));
  }
  if (!query.all) return;
  std::vector<std::string> values;
  values.reserve(solution.moves.size());
  for (const MoveValuation& each : solution.moves) {
    values.push_back(each.move + '=' +
                     (each.score ? or_blank(each.score) : std::string(outcome_name(each.outcome))));
  }
  csv.text(joined(values, " "));
}

std::string describe(const Position& position, const Valuation& valuation) {
  return describe(position, valuation, true);
}

std::string describe_status(const Position& position) {
  const GameInfo& info = position.info();
  const std::optional<Ending> ending = position.ending();
  if (!ending)
    return info.player_name(position.turn()) + " to move" +
           (position.claimable_draw() ? ", and may claim a draw" : "");
  if (ending->draw_rule) return "Game over: " + describe_draw(*ending->draw_rule);
  if (!ending->winner)
    return ending->by_counter ? "Game over: a tie, no plies left" : "Game over: a tie";
  std::string text = "Game over: " + info.player_name(*ending->winner) + " has won";
  if (position.scoring() != Scoring::margin) return text;
  return text + " by " + counted(std::abs(ending->score), info.margin_unit);
}

std::string explain(const Position& position, const Solution& solution, bool colour,
                    std::optional<int> mate) {
  const auto marked =
      solution.best_move ? position.move_cells(*solution.best_move) : std::vector<Cell>{};
  std::string text = draw_text(position.picture(), marked, colour);
  text += '\n' + describe_status(position) + ".\n";
  if (position.ending()) return text;

  const bool alternate = turns_alternate(position, solution.best_line);
  std::string outcome = describe(position, solution, alternate);
  const bool no_mate = mate && solution.bounds.upper <= 0;
  if (no_mate) {
    const bool mated = solution.outcome == Outcome::loss;
    outcome = "no mate in " + std::to_string(*mate) + (mated ? "; " + outcome : "");
  }
  // Where no move mates in time, none is better than another for all that was searched.
  if (solution.best_move && !no_mate) {
    const std::string& move = *solution.best_move;
    text += (solution.exact ? "Best move: " : "Best so far: ") +
            (colour ? "\033[1m" + move + "\033[0m" : move) + '\n';
  }
  text += "Outcome:   " + outcome + '\n';
  if (!solution.best_line.empty() && !no_mate) {
    text += "Line:      " + joined(solution.best_line, " ") + '\n';
  }
  if (!solution.is_answered()) text += "The search was stopped before its answer was exact.\n";
  if (const std::optional<Estimate>& estimate = solution.estimate; estimate && !no_mate) {
    text += "\nAn estimate from " + counted(estimate->depth, "ply", "plies") +
            " ahead, which proves nothing:\n";
    text +=
        "Likely move: " + estimate->move + "\nProspects:   " + describe(position, *estimate) + '\n';
    text += "Likely line: " + joined(estimate->line, " ") + '\n';
  }
  if (!solution.moves.empty()) {
    text += "\nEvery move:\n" + list_moves(position, solution.moves, alternate);
  }
  return text;
}

}  // namespace gamesolve::detail
