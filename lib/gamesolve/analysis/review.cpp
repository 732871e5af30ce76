#include "gamesolve/analysis/review.hpp"

#include <algorithm>

namespace gamesolve::detail {
namespace {

/// The least share of the time limit: enough for a book or a short mate.
constexpr double least_patience = 1.0 / 32;

Judgement judge(const ReviewedMove& played, bool weak) {
  const Bounds before = played.before.value;
  const Bounds after = played.after.value;
  if (outcome_of(after.upper) < outcome_of(before.lower)) return Judgement::blunder;
  if (after.lower >= before.upper || played.position.legal_moves().size() == 1) {
    return Judgement::best;
  }
  if (outcome_of(after.lower) < outcome_of(before.upper)) return Judgement::unknown;
  if (weak) return Judgement::best;
  return after.upper < before.lower ? Judgement::inaccuracy : Judgement::unknown;
}

/// A move's value, given that of the position after it and the most that any move is worth.
Valuation value_of_move(const Position& position, Step step, const Valuation& later, Score most,
                        bool weak) {
  Valuation valued = valuation_of(position, step.back(later.value) & Bounds{.upper = most}, weak);
  valued.tie_by_counter = later.tie_by_counter;
  valued.draw_rule = later.draw_rule;
  return valued;
}

/// Fills in all but the position and the move.
Result<void> review_move(Solver& solver, ReviewedMove& played, const Valuation& later,
                         Query query) {
  const Position& position = played.position;
  const Step step = position.play(played.move)->step;
  const Score reached = step.back(later.value).lower;
  // Only a better move is of interest. But whether a tie is due to the counter takes a full search.
  if (!position.plies_left()) query.window.lower = reached;
  const Result<Solution> solution = solver.solve(position, query);
  if (!solution) return solution.error();

  played.before = valuation_of(position, solution->value & Bounds{.lower = reached}, query.weak);
  played.after = value_of_move(position, step, later, solution->value.upper, query.weak);
  played.before.tie_by_counter = played.before.outcome == Outcome::tie && position.plies_left() &&
                                 (solution->tie_by_counter || !solution->exact);
  if (played.before.outcome == Outcome::tie) played.before.draw_rule = solution->draw_rule;
  played.verdict = judge(played, query.weak);
  if (played.verdict == Judgement::best) {
    played.best_move = played.move;
  } else if (played.verdict != Judgement::unknown || solution->exact) {
    played.best_move = solution->bounding_move;
  }
  return {};
}

}  // namespace

Result<Review> review_game(Solver& solver, const Record& record, const Query& query) {
  const std::vector<Position> positions = record.positions();
  Review review{{}, positions.back(), {}};
  for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
    review.moves.push_back({positions[ply], record.moves[ply]});
  }
  Query question = query;
  question.best_line = false;
  const Result<Solution> last = solver.solve(review.last, question);
  if (!last) return last.error();
  review.last_value = static_cast<const Valuation&>(*last);

  const Valuation* later = &review.last_value;
  double patience = 1;
  for (auto played = review.moves.rbegin(); played != review.moves.rend(); ++played) {
    patience = later->outcome ? 1 : std::max(patience / 2, least_patience);
    if (query.time) question.time = *query.time * patience;
    const Result<void> reviewed = review_move(solver, *played, *later, question);
    if (!reviewed) return reviewed.error();
    later = &played->before;
  }
  return review;
}

Result<std::vector<MoveValuation>> survey_moves(Solver& solver, const Position& position,
                                                const Solution& solution, const Query& limits) {
  const std::vector<Successor> moves = position.as_root().successors();
  std::vector<MoveValuation> values;
  const Query question{.weak = limits.weak, .best_line = false, .warn = limits.warn};
  Limits shared = limits.limits();
  for (const Successor& next : moves) {
    if (solution.exact && next.move == solution.best_move) {
      values.push_back({static_cast<const Valuation&>(solution), next.move});
      continue;
    }
    const double fraction = 1.0 / static_cast<double>(moves.size() - values.size());
    const Result<Solution> later = solver.solve(next.position, question, shared, fraction);
    if (!later) return later.error();
    values.push_back(
        {value_of_move(position, next.step, *later, solution.value.upper, limits.weak), next.move});
  }
  return values;
}

}  // namespace gamesolve::detail
