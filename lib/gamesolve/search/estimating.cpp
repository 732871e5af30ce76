#include "gamesolve/search/estimating.hpp"

#include <algorithm>

namespace gamesolve::detail {
namespace {

constexpr Seconds default_time{1};
constexpr Seconds longest_reserve{1};
/// For an estimate that someone is waiting for: after Ctrl-C, or beside the progress of a proof.
constexpr Seconds glance{0.15};
constexpr std::uint64_t trivial_nodes = 5000;
/// An unproven result is never certain.
constexpr double least_doubt = 0.001;

Seconds reserve_of(Seconds time) {
  return std::min(time / 4, longest_reserve);
}

Limits estimate_limits(const Query& query, const Limits& whole) {
  if (whole.stopped()) return Limits(glance);
  if (query.estimating == Estimating::only) {
    if (!query.time && !query.max_nodes && !query.depth)
      return Limits(default_time - whole.elapsed(), {}, query.stop);
    return whole;
  }
  // A proof may overrun a little, which must not leave the estimate with nothing.
  if (query.time && whole.elapsed() >= *query.time - reserve_of(*query.time)) {
    return Limits(std::max(*whole.time_left(), reserve_of(*query.time) / 2), {}, query.stop);
  }
  const std::uint64_t nodes =
      std::clamp<std::uint64_t>(query.max_nodes.value_or(0) / 4, 1000, 1'000'000);
  return Limits(whole.time_left(), nodes, query.stop);
}

}  // namespace

Query proving_part(const Query& query, const Position& position, AnyEngine& engine) {
  Query proof = query;
  if (query.estimating == Estimating::only) {
    proof.max_nodes = std::min(query.max_nodes.value_or(trivial_nodes), trivial_nodes);
    if (query.time || (!query.max_nodes && !query.depth))
      proof.time = query.time.value_or(default_time) / 20;
    return proof;
  }
  if (query.time) proof.time = *query.time - reserve_of(*query.time);
  if (!query.progress) return proof;
  proof.progress = [&query, position, &engine, next = 0.5,
                    likely = std::optional<Estimate>()](Progress progress) mutable {
    if (progress.seconds >= next) {
      next = 4 * progress.seconds;
      // The proof's tables may be half rebuilt at this moment.
      const Seconds time = std::min(glance * std::max(progress.seconds / 2, 1.0), Seconds(0.5));
      const Seconds left = query.time ? *query.time - Seconds(progress.seconds) : time;
      likely =
          engine
              .estimate(position, {Limits(std::min(time, left / 2), {}, query.stop), false, false})
              .front();
    }
    progress.estimate = likely;
    query.progress(progress);
  };
  return proof;
}

void add_estimates(Solution& solution, const Position& position, const Query& query,
                   const Limits& limits, AnyEngine& engine, int threads) {
  EstimateRequest request{estimate_limits(query, limits), query.all, !query.depth, threads};
  if (query.depth) request.depth = *query.depth;
  const std::vector<Estimate> estimates = engine.estimate(position, request);
  solution.estimate = reconciled(estimates.front(), position, solution, solution.bounding_move);
  for (MoveValuation& move : solution.moves) {
    if (move.exact) continue;
    move.estimate =
        reconciled(*std::ranges::find(estimates, move.move, &Estimate::move), position, move);
  }
  if (query.estimating == Estimating::only) solution.nodes += estimates.front().nodes;
  solution.seconds = limits.elapsed().count();
}

Estimate reconciled(Estimate estimate, const Position& position, const Valuation& proven,
                    const std::optional<std::string>& bounding_move) {
  const auto worth = [](Score score) { return (static_cast<int>(outcome_of(score)) + 1) / 2.0; };
  // Where play can cycle a tie is often at hand, and no reason to pass up a likely win.
  const bool hopes_for_more =
      position.plies_left() && !proven.outcome && estimate.expectation > 0.55;
  if (bounding_move && proven.value.lower >= 0 && !hopes_for_more &&
      estimate.move != *bounding_move) {
    estimate.move = *bounding_move;
    estimate.line = {estimate.move};
  }
  estimate.expectation =
      std::clamp(estimate.expectation, worth(proven.value.lower), worth(proven.value.upper));
  if (!proven.outcome)
    estimate.expectation = std::clamp(estimate.expectation, least_doubt, 1 - least_doubt);
  if (estimate.score)
    estimate.score = std::clamp<double>(*estimate.score, proven.value.lower, proven.value.upper);
  return estimate;
}

}  // namespace gamesolve::detail
