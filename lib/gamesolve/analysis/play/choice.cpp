#include "gamesolve/analysis/play/choice.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/search/estimating.hpp"

namespace gamesolve::play {
namespace {

/// The rest of the time is kept for the estimate, in case nothing gets proven.
constexpr double proving_share = 0.3;
constexpr double valuing_share = 0.6;

Result<Choice> best_effort(Solver& solver, const Position& position, Query query) {
  query.best_line = false;
  const Limits limits(query.time, {}, query.stop);
  // The outcome comes first: it is far cheaper than the exact score, and matters more.
  Query outcome_only = query.within(limits.share(proving_share));
  outcome_only.weak = true;
  Result<Solution> weak = solver.solve(position, outcome_only);
  if (!weak) return weak.error();
  Solution known = *std::move(weak);
  const bool may_claim = position.claimable_draw().has_value();
  if (may_claim && known.outcome == Outcome::tie) return Choice{"", known};

  if (known.outcome) {
    const bool has_move = known.outcome != Outcome::loss && known.best_move;
    Result<Solution> full = solver.solve(position, query.within(limits.share(has_move ? 1 : 0.5)));
    if (!full) return full.error();
    if (full->exact && full->best_move && full->outcome != Outcome::tie)
      return Choice{*full->best_move, *full};
    if (full->outcome && full->best_move && (full->exact || full->value.lower > known.value.lower))
      known = *full;
    known.exact = full->exact;
    if (has_move) return Choice{*known.best_move, known};
  }
  const auto estimates = solver.estimate(position, query.within(limits));
  if (!estimates) return estimates.error();
  known.exact = false;
  known.estimate = detail::reconciled(estimates->front(), position, known, known.bounding_move);
  return Choice{may_claim && known.estimate->expectation <= 0.5 ? "" : known.estimate->move, known};
}

/// Orders valuations from wins down to losses, with the unproven on either side of the ties.
std::pair<int, Score> merit(const Valuation& valuation) {
  if (valuation.outcome) return {2 * static_cast<int>(*valuation.outcome), valuation.value.lower};
  const Estimate estimate = valuation.estimate.value_or(Estimate{});
  return {estimate.expectation > 0.5 ? 1 : -1, estimate.value};
}

struct Handicap {
  int plies;        ///< how far it looks ahead
  double careless;  ///< how often it plays any move at all
};

Handicap handicap_of(Strength strength) {
  constexpr std::array<Handicap, 4> handicaps = {{{0, 1}, {2, 0.3}, {4, 0.1}, {6, 0}}};
  return handicaps.at(static_cast<std::size_t>(strength));
}

}  // namespace

std::optional<Strength> parse_strength(std::string_view text) {
  for (std::size_t i = 0; i < strength_names.size(); ++i) {
    if (detail::same_letters(text, strength_names[i]) || text == std::to_string(i + 1)) {
      return static_cast<Strength>(i);
    }
  }
  return std::nullopt;
}

Result<Choice> choose_move(Solver& solver, const Position& position, Strength strength,
                           const Query& limits, Random& random) {
  const std::vector<std::string> moves = position.legal_moves();
  if (moves.empty()) return Error{"the game is over, so there is no move to choose"};
  if (strength == Strength::perfect) return best_effort(solver, position, limits);

  const Handicap handicap = handicap_of(strength);
  if (random.fraction() < handicap.careless) {
    return Choice{moves[random.below(static_cast<int>(moves.size()))]};
  }
  Query query = limits;
  query.all = true;
  query.depth = handicap.plies;
  const auto estimates = solver.estimate(position, query);
  if (!estimates) return estimates.error();
  if (position.claimable_draw() && estimates->front().expectation < 0.5) return Choice{};
  const auto equal_best =
      std::ranges::count(*estimates, estimates->front().value, &Estimate::value);
  return Choice{(*estimates)[random.below(static_cast<int>(equal_best))].move};
}

Result<std::vector<MoveValuation>> value_moves(Solver& solver, const Position& position,
                                               const Query& limits) {
  const Limits whole(limits.time, {}, limits.stop);
  const Limits shared = whole.share(valuing_share);
  std::vector<MoveValuation> moves;
  for (const bool weak : {true, false}) {
    Query query = limits.within(shared);
    query.best_line = false;
    query.all = true;
    query.weak = weak;
    const Result<Solution> solution = solver.solve(position, query);
    if (!solution) return solution.error();
    moves.resize(solution->moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (weak || solution->moves[i].exact) moves[i] = solution->moves[i];
    }
    if (!solution->exact) break;
  }
  if (!std::ranges::all_of(moves, &MoveValuation::exact)) {
    Query query = limits.within(whole);
    query.all = true;
    const auto estimates = solver.estimate(position, query);
    if (!estimates) return estimates.error();
    for (MoveValuation& move : moves) {
      const Estimate& estimate = *std::ranges::find(*estimates, move.move, &Estimate::move);
      if (!move.exact) move.estimate = detail::reconciled(estimate, position, move);
    }
  }
  std::ranges::stable_sort(moves, std::greater{}, merit);
  return moves;
}

}  // namespace gamesolve::play
