#include "gamesolve/analysis/review.hpp"

#include <algorithm>

#include "gamesolve/core/history.hpp"
#include "gamesolve/search/estimating.hpp"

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

/// Adds an estimate to a value that is not exact, unless the user has stopped the review.
Result<void> add_estimate(Solver& solver, const Position& position, Valuation& value,
                          const Query& query) {
  if (value.exact || (!query.time && !query.max_nodes) || query.limits().stopped()) return {};
  const auto estimates = solver.estimate(
      position, {.time = query.time, .max_nodes = query.max_nodes, .stop = query.stop});
  if (!estimates) return estimates.error();
  value.estimate = reconciled(estimates->front(), position, value);
  return {};
}

/// Values the move by the position after it, and judges it where no proof has.
void judge_by_estimates(ReviewedMove& played, const Valuation& later) {
  const bool same_side = played.position.play(played.move)->step.same_side;
  if (later.estimate && !played.after.exact) {
    Estimate estimate = *later.estimate;
    estimate.move = played.move;
    estimate.line.insert(estimate.line.begin(), played.move);
    ++estimate.depth;
    if (!same_side) estimate.expectation = 1 - estimate.expectation;
    if (!same_side && estimate.score) estimate.score = -*estimate.score;
    played.after.estimate = reconciled(std::move(estimate), played.position, played.after);
  }
  const std::optional<double> before = expectation_of(played.before);
  const std::optional<double> after = expectation_of(played.after);
  if (!before || !after) return;
  const bool was_advised = played.before.estimate && played.before.estimate->move == played.move;
  // The search of the later position saw a ply further.
  if (*after > *before && played.after.estimate) played.before.estimate = played.after.estimate;
  if (played.verdict != Judgement::unknown) return;
  const double loss = was_advised ? 0 : *before - *after;
  played.estimated_verdict = loss >= 0.2    ? EstimatedVerdict::blunder
                             : loss >= 0.12 ? EstimatedVerdict::mistake
                             : loss >= 0.06 ? EstimatedVerdict::inaccuracy
                                            : EstimatedVerdict::good;
}

/// Divides each position's time between its proof and its estimate.
class Schedule {
 public:
  Schedule(const Query& query, Seconds spare) : query_(query), spare_(spare) {
    query_.best_line = false;
  }

  /// After a position that was not solved, each earlier one gets less, until one is solved again.
  Query proof(bool later_is_solved) {
    patience_ = later_is_solved ? 1 : std::max(patience_ / 2, least_patience);
    begun_ = Limits();
    Query query = query_;
    if (query.time)
      query.time =
          *query.time * patience_ * proving_share + (later_is_solved ? spare_ / 3 : Seconds());
    return query;
  }

  Query estimate() {
    Query query = query_;
    if (!query.time) return query;
    spare_ -= std::clamp(begun_.elapsed() - *query.time, Seconds(), spare_);
    query.time = std::max(*query.time - begun_.elapsed(), *query.time / 3);
    return query;
  }

 private:
  static constexpr double proving_share = 2.0 / 3;

  Query query_;
  Seconds spare_;
  double patience_ = 1;
  Limits begun_;
};

}  // namespace

std::optional<double> expectation_of(const Valuation& value) {
  if (value.outcome) return (static_cast<int>(*value.outcome) + 1) / 2.0;
  if (value.estimate) return value.estimate->expectation;
  return std::nullopt;
}

Result<Review> review_game(Solver& solver, const Record& record, const Query& query,
                           Seconds spare_time) {
  const std::vector<Position> positions = record.positions();
  Review review{{}, positions.back(), {}};
  int number = record.first.history() != nullptr ? record.first.history()->ply / 2 + 1 : 1;
  for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
    review.moves.push_back(
        {.position = positions[ply], .move = record.moves[ply], .number = number});
    number +=
        int{positions[ply].turn() == Player::second && positions[ply + 1].turn() == Player::first};
  }
  Schedule schedule(query, spare_time);
  const Result<Solution> last = solver.solve(review.last, schedule.proof(true));
  if (!last) return last.error();
  review.last_value = static_cast<const Valuation&>(*last);
  Result<void> done = add_estimate(solver, review.last, review.last_value, schedule.estimate());

  const Valuation* later = &review.last_value;
  for (auto played = review.moves.rbegin(); done && played != review.moves.rend(); ++played) {
    done = review_move(solver, *played, *later, schedule.proof(later->outcome.has_value()));
    if (done) done = add_estimate(solver, played->position, played->before, schedule.estimate());
    if (done) judge_by_estimates(*played, *later);
    later = &played->before;
  }
  if (!done) return done.error();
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
