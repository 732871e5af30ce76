#include "gamesolve/cli/engine/analysis.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "gamesolve/analysis/play/choice.hpp"

namespace gamesolve::cli {
namespace {

constexpr Seconds first_round{0.25};
/// For the proofs beside a search to a given depth, and for the end of a proven line.
constexpr std::uint64_t few_nodes = 100'000;

/// A proven tie ranks among the estimates, so that it does not displace a likely win.
std::tuple<double, bool, Score> merit(const Valuation& valuation) {
  if (!valuation.outcome) {
    const Estimate estimate = valuation.estimate.value_or(Estimate{});
    return {std::clamp(estimate.expectation, 0.0, 1.0), false, estimate.value};
  }
  const Score value =
      valuation.outcome == Outcome::loss ? valuation.value.upper : valuation.value.lower;
  return {0.5 + static_cast<int>(*valuation.outcome), true, value};
}

/// A search that was cut short may know less than the one before it.
bool supersedes(const Variation& next, const Variation& last) {
  if (next.move == last.move && last.outcome)
    return next.outcome && (next.value & last.value) == next.value;
  if (next.outcome) return last.outcome != Outcome::win || next.value.lower >= last.value.lower;
  return last.outcome ? merit(next) > merit(last) : next.depth() >= last.depth();
}

Variation variation_of(const Valuation& valuation, const std::string& move) {
  const bool has_line = valuation.estimate && valuation.estimate->move == move;
  return {{valuation, move}, has_line ? valuation.estimate->line : std::vector{move}};
}

/// The quickest win that the solver's tables hold, or the defence that they show to last longest.
std::optional<Successor> remembered_move(Solver& solver, const Position& position, bool wins) {
  std::optional<Successor> best;
  Score best_bound = wins ? 0 : -max_score;
  for (Successor& next : position.successors()) {
    const Result<ProbeResult> known = solver.probe(next.position);
    if (!known) return std::nullopt;
    const Bounds value = next.step.back(known->value);
    const Score bound = wins ? value.lower : value.upper;
    // The tables leave out what is refuted at a glance.
    if (bound <= best_bound || (!wins && bound >= 0)) continue;
    best_bound = bound;
    best = std::move(next);
  }
  return best;
}

/// Of at most so many plies. Proving each move the best would take longer than the proof did, so
/// the line follows the tables, and only its end is searched.
std::vector<std::string> proven_line(Solver& solver, const Position& root, const Variation& proven,
                                     const std::atomic<bool>* stop) {
  constexpr int searched_plies = 5;
  const int plies = *proven.length();
  std::vector<std::string> line = {proven.move};
  Position position = *root.after(proven.move);
  while (plies - std::ssize(line) > searched_plies) {
    const bool wins = (position.turn() == root.turn()) == (proven.outcome == Outcome::win);
    const std::optional<Successor> next = remembered_move(solver, position, wins);
    if (!next) break;
    line.push_back(next->move);
    position = next->position;
  }
  const auto end = solver.solve(position, {.max_nodes = few_nodes, .stop = stop});
  if (end && std::ssize(line) + std::ssize(end->best_line) <= plies)
    line.insert(line.end(), end->best_line.begin(), end->best_line.end());
  return line;
}

}  // namespace

Analysis::Analysis(Position position, Question question, Query query, Limits limits,
                   Publisher publish)
    : position_(std::move(position)),
      question_(std::move(question)),
      query_(std::move(query)),
      limits_(limits),
      publish_(std::move(publish)) {}

Result<void> Analysis::glance(Solver& solver) {
  Query query = query_.within(limits_.share(0.1));
  query.depth = std::min(question_.depth.value_or(2), 2);
  query.max_nodes = 2000;
  return estimate(solver, query);
}

Result<void> Analysis::search(Solver& solver) {
  if (limits_.reached()) return {};
  if (question_.mate) return seek_mate(solver);
  if (!question_.depth && !question_.nodes) return search_in_rounds(solver);
  // The proof and the estimate each get the nodes that they are given.
  const std::uint64_t nodes = question_.nodes ? *question_.nodes / 2 : few_nodes;
  Result<void> valued = value(solver, position_, query_for({}, nodes));
  if (!valued || question_.nodes || best_.front().outcome) return valued;
  return estimate(solver, query_for({}, {}));
}

Result<void> Analysis::seek_mate(Solver& solver) {
  const Position posed = position_.with_plies_left(2 * *question_.mate - 1);
  Query query = query_for({}, question_.nodes).within(limits_.share(0.8));
  query.weak = true;
  query.best_line = false;
  const Result<Solution> solution = solver.solve(posed, query);
  if (!solution) return solution.error();
  const bool wins = solution->outcome == Outcome::win && solution->best_move;
  if (wins) offer({variation_of(*solution, *solution->best_move)});
  // As long again finds a shorter mate, or else a move to play. Under the counter every move but
  // the key would pass for a tie.
  const Query rest = query_for(std::max(limits_.elapsed(), first_round), question_.nodes);
  return value(solver, wins && !needs_every_move() ? posed : position_, rest);
}

/// The solver's tables make each round go on from the last.
Result<void> Analysis::search_in_rounds(Solver& solver) {
  for (Seconds round = first_round; !is_exact() && !limits_.reached(); round *= 2) {
    const bool is_last = limits_.time_left().value_or(Seconds::max()) < 3 * round;
    const Query query = query_for(is_last ? std::nullopt : std::optional(round), {});
    if (Result<void> valued = value(solver, position_, query); !valued || is_last) return valued;
  }
  return {};
}

Result<void> Analysis::value(Solver& solver, const Position& position, const Query& query) {
  Variations found;
  if (needs_every_move()) {
    const auto moves = play::value_moves(solver, position, query);
    if (!moves) return moves.error();
    for (const MoveValuation& move : *moves) found.push_back(variation_of(move, move.move));
  } else {
    Random unused(0);
    const auto choice = play::choose_move(solver, position, play::Strength::perfect, query, unused);
    if (!choice) return choice.error();
    // No protocol has a way to claim a draw, so a move is needed all the same.
    if (choice->move.empty()) return estimate(solver, query.within(limits_));
    found.push_back(variation_of(choice->valuation, choice->move));
  }
  offer(std::move(found));
  if (question_.proven_lines) add_proven_lines(solver);
  return {};
}

Result<void> Analysis::estimate(Solver& solver, Query query) {
  query.all = needs_every_move();
  const auto estimates = solver.estimate(position_, query);
  if (!estimates) return estimates.error();
  Variations found;
  for (const Estimate& estimate : *estimates)
    found.push_back(variation_of({.estimate = estimate}, estimate.move));
  offer(std::move(found));
  return {};
}

void Analysis::offer(Variations found) {
  std::erase_if(found, [&](const Variation& each) {
    return !question_.moves.empty() && std::ranges::count(question_.moves, each.move) == 0;
  });
  std::ranges::stable_sort(found, std::greater{}, merit);
  found.resize(std::min<std::size_t>(found.size(), question_.variations));
  if (found.empty() || (!best_.empty() && !supersedes(found.front(), best_.front()))) return;
  best_ = std::move(found);
  publish_(best_);
}

void Analysis::add_proven_lines(Solver& solver) {
  bool has_grown = false;
  for (Variation& variation : best_) {
    if (!variation.length()) continue;
    variation.line = proven_line(solver, position_, variation, limits_.stop_flag());
    has_grown = has_grown || variation.line.size() > 1;
  }
  if (has_grown) publish_(best_);
}

Query Analysis::query_for(std::optional<Seconds> time, std::optional<std::uint64_t> nodes) const {
  Query query = query_.within(limits_);
  if (time) query.time = std::min(*time, query.time.value_or(*time));
  query.max_nodes = nodes;
  query.depth = question_.depth;
  return query;
}

bool Analysis::is_exact() const {
  return !best_.empty() && std::ranges::all_of(best_, &Variation::exact);
}

}  // namespace gamesolve::cli
