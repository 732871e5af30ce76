#include "gamesolve/analysis/play/choice.hpp"

#include <algorithm>

#include "gamesolve/core/ascii.hpp"

namespace gamesolve::play {
namespace {

/// The rest of the time is kept for a guess, in case nothing gets proven.
constexpr double proving_share = 0.75;
constexpr int deepest_guess = 40;

Result<Choice> best_effort(Solver& solver, const Position& position, Query query) {
  query.best_line = false;
  const Limits limits(query.time, {}, query.stop);
  const Limits proving = limits.share(proving_share);
  // The outcome comes first: it is far cheaper than the exact score, and matters more.
  Query outcome_only = query.within(proving);
  outcome_only.weak = true;
  Result<Solution> weak = solver.solve(position, outcome_only);
  if (!weak) return weak.error();
  Solution known = *std::move(weak);

  if (known.outcome) {
    const bool has_move = known.outcome != Outcome::loss && known.best_move;
    Result<Solution> full = solver.solve(position, query.within(has_move ? limits : proving));
    if (!full) return full.error();
    if (full->exact && full->best_move && !full->draw_rule) return Choice{*full->best_move, *full};
    if (full->outcome && full->best_move && full->value.lower > known.value.lower) known = *full;
    known.exact = false;
  }
  // A move that is proven not to lose is worth more than any guess.
  if (position.claimable_draw() && known.outcome == Outcome::tie) return Choice{"", known};
  if (known.bounding_move && known.value.lower >= 0 && !position.claimable_draw())
    return Choice{*known.bounding_move, known};
  if (known.best_move && known.outcome == Outcome::win) return Choice{*known.best_move, known};

  const auto guesses = solver.guess(position, deepest_guess, query.within(limits));
  if (!guesses) return guesses.error();
  if (position.claimable_draw() && guesses->front().value <= 0) return Choice{"", known};
  // Only a loss is kept by whatever move is played.
  return Choice{guesses->front().move,
                known.outcome == Outcome::loss ? Valuation{known} : Valuation{}};
}

/// Orders valuations from wins down to losses, with the unproven just above the losses.
std::pair<int, Score> merit(const Valuation& valuation) {
  const int kind = valuation.outcome ? 2 * static_cast<int>(*valuation.outcome) : -1;
  return {kind, valuation.outcome ? valuation.value.lower : 0};
}

struct Handicap {
  int plies;        ///< how far it looks ahead
  double careless;  ///< how often it plays any move at all
};

Handicap handicap_of(Strength strength) {
  constexpr std::array<Handicap, 4> handicaps = {{{0, 1}, {2, 0.3}, {4, 0.1}, {8, 0}}};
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
  const auto guesses = solver.guess(position, handicap.plies, limits);
  if (!guesses) return guesses.error();
  if (position.claimable_draw() && guesses->front().value < 0) return Choice{};
  const auto equal_best = std::ranges::count(*guesses, guesses->front().value, &Guess::value);
  return Choice{(*guesses)[random.below(static_cast<int>(equal_best))].move};
}

Result<std::vector<MoveValuation>> value_moves(Solver& solver, const Position& position,
                                               const Query& limits) {
  const Limits shared(limits.time, {}, limits.stop);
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
  std::ranges::stable_sort(moves, std::greater{}, merit);
  return moves;
}

}  // namespace gamesolve::play
