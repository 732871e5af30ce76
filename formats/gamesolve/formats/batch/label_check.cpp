#include "gamesolve/formats/batch/label_check.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/reports/results.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::detail {
namespace {

LabelCheck differing(const std::string& claimed, const std::string& found) {
  return {Agreement::differs, "the label says " + claimed + ", but " + found};
}

/// Whether the solution leaves room for the score, and for the mate.
LabelCheck check_value(const LabelClaim& claim, const Position& position,
                       const Solution& solution) {
  const auto answer = [&] {
    const std::string score =
        solution.score ? "the score is " + std::to_string(*solution.score) : "the outcome is";
    return score + ": " + describe(position, solution);
  };
  if (claim.score &&
      (*claim.score < solution.bounds.lower || *claim.score > solution.bounds.upper)) {
    return differing(std::to_string(*claim.score), answer());
  }
  if (claim.outcome && solution.outcome.value_or(*claim.outcome) != *claim.outcome) {
    return differing(std::string(outcome_name(claim.outcome)), answer());
  }
  if (claim.mate) {
    const std::optional<int> mate = mate_in(position, solution);
    const Outcome claimed = *claim.mate > 0 ? Outcome::win : Outcome::loss;
    if (mate.value_or(*claim.mate) != *claim.mate ||
        solution.outcome.value_or(claimed) != claimed) {
      return differing("mate in " + std::to_string(*claim.mate), describe(position, solution));
    }
  }
  return {solution.exact ? Agreement::agrees : Agreement::unchecked};
}

/// Whether one of the moves is as good as the best.
Result<LabelCheck> check_moves(const std::vector<std::string>& moves, const Position& position,
                               const Solution& solution, Solver& solver, Query query) {
  std::vector<Successor> claimed;
  for (const std::string& move : moves) {
    Result<Successor> next = position.as_root().play(move);
    if (!next) return differing(move, "that is not a legal move");
    claimed.push_back(*std::move(next));
  }
  const Score needed = query.weak ? std::min(solution.value.lower, 1) : solution.value.lower;
  if (std::ranges::count(claimed, solution.best_move, &Successor::move) > 0 ||
      (query.weak && needed < 0)) {
    return LabelCheck{Agreement::agrees};
  }
  query.all = query.best_line = query.weak = false;
  query.estimating = Estimating::never;
  for (const Successor& next : claimed) {
    const Score target = next.step.forward(needed);
    query.window = {target - 1, target};
    const Result<Solution> after = solver.solve(next.position, query);
    if (!after) return after.error();
    if (next.step.back(after->value).lower >= needed) return LabelCheck{Agreement::agrees};
    if (!after->exact) return LabelCheck{};
  }
  return differing(joined(moves, " or "), solution.best_move.value_or("") + " is better");
}

}  // namespace

Result<LabelClaim> read_claim(const Notation& notation, std::string_view label) {
  if (trim(label).empty()) return LabelClaim{};
  for (const Outcome outcome : {Outcome::win, Outcome::tie, Outcome::loss}) {
    if (same_letters(trim(label), outcome_name(outcome))) return LabelClaim{{}, outcome};
  }
  if (same_letters(trim(label), "draw")) return LabelClaim{{}, Outcome::tie};
  if (notation.read_label) {
    const Result<Claim> claim = notation.read_label(label);
    if (!claim) return claim.error();
    return LabelClaim{*claim, {}};
  }
  const std::string_view text = trim(label.substr(label.starts_with(';') ? 1 : 0));
  std::string_view word = text.substr(0, text.find_first_of(" \t;"));
  // A data frame writes a column that has gaps as fractions.
  if (word.ends_with(".0")) word.remove_suffix(2);
  const std::optional<Score> score = parse_integer(word);
  if (!score && !text.empty()) return Error{"the label " + in_quotes(label) + " is not a score"};
  return LabelClaim{{.score = score}, {}};
}

Result<LabelCheck> check_claim(const LabelClaim& claim, const Position& position,
                               const Solution& solution, Solver& solver, const Query& query) {
  if (!claim.score && !claim.mate && !claim.outcome && claim.best_moves.empty())
    return LabelCheck{};
  const LabelCheck value = check_value(claim, position, solution);
  if (value.agreement != Agreement::agrees || claim.best_moves.empty()) return value;
  return check_moves(claim.best_moves, position, solution, solver, query);
}

}  // namespace gamesolve::detail
