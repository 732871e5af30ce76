#include "gamesolve/search/threat_search.hpp"

#include <algorithm>
#include <cmath>

namespace gamesolve::detail {
namespace {

/// The side whose win looks dearer gets at least this share of the other's nodes.
constexpr double least_share = 1.0 / 32;
constexpr std::uint64_t first_turn = 1 << 12;

/// Makes a valuation of what a search has come to. `plies` lie before the position searched.
void record(Valuation& valued, const Position& position, const ThreatSpace::Attempt& attempt,
            int plies) {
  valued =
      valuation_of(position, {attempt.plies ? win_in(*attempt.plies + plies) : -max_score}, true);
  valued.no_threat_win = !attempt.plies && !attempt.cost;
}

}  // namespace

ThreatSearch::ThreatSearch(ThreatSpace* space, const Position& position, Monitor& monitor,
                           int threads)
    : space_(space), position_(position), monitor_(monitor), threads_(threads) {}

std::optional<double> ThreatSearch::cost(bool own, Bounds targets) const {
  return (own ? targets.upper > 0 : targets.lower <= 0) ? costs_[int{own}] : std::nullopt;
}

int ThreatSearch::weight(Bounds targets) const {
  const bool has_hope = cost(true, targets) || cost(false, targets);
  return space_ != nullptr && has_hope ? space_->weight(position_) : 0;
}

std::optional<ThreatWin> ThreatSearch::run(Bounds targets, std::uint64_t budget) {
  for (const bool own : {true, false}) {
    const std::optional<double> ours = cost(own, targets);
    if (!ours || monitor_.expired()) continue;
    const double share = std::clamp(cost(!own, targets).value_or(*ours) / *ours, least_share, 1.0);
    const auto nodes = static_cast<std::uint64_t>(std::ceil(share * static_cast<double>(budget)));
    ThreatSpace::Attempt attempt =
        space_->seek(position_, own ? position_.turn() : opponent(position_.turn()), Threats::any,
                     nodes, monitor_, threads_);
    costs_[int{own}] = attempt.cost;
    if (!attempt.plies) continue;
    return ThreatWin{
        own ? Bounds{.lower = win_in(*attempt.plies)} : Bounds{.upper = loss_in(*attempt.plies)},
        std::move(attempt.line)};
  }
  return std::nullopt;
}

Solution solve_by_threats(ThreatSpace& space, const Position& position, const Query& query,
                          Monitor& monitor, int threads) {
  Solution solution;
  const std::vector<Successor> moves = query.all ? position.successors() : std::vector<Successor>();
  for (const Successor& next : moves) solution.moves.push_back({{}, next.move});
  const auto seek = [&](const Position& from, std::uint64_t budget) {
    if (const auto ending = from.ending())
      return ThreatSpace::Attempt{ending->winner ? std::optional(0) : std::nullopt};
    return space.seek(from, position.turn(), query.threats, budget, monitor, threads);
  };
  // `first` is the move that leads to the position searched, if any.
  const auto offer = [&](ThreatSpace::Attempt attempt, const std::string& first) {
    const int lead = int{!first.empty()};
    const bool is_shorter = attempt.plies && win_in(*attempt.plies + lead) > solution.value.lower;
    if (!is_shorter && (solution.outcome || lead > 0)) return;
    record(solution, position, attempt, lead);
    if (lead > 0) attempt.line.insert(attempt.line.begin(), first);
    if (!attempt.line.empty()) solution.bounding_move = attempt.line.front();
    if (query.best_line) solution.best_line = std::move(attempt.line);
  };
  // The searches take turns, so that one hard move cannot starve the easy ones.
  bool is_done = false;
  for (std::uint64_t budget = first_turn; budget == first_turn || !(is_done || monitor.expired());
       budget += budget / 2) {
    if (!solution.is_answered()) offer(seek(position, budget), "");
    is_done = solution.is_answered();
    for (std::size_t i = 0; i < moves.size(); ++i) {
      MoveValuation& move = solution.moves[i];
      if (move.is_answered()) continue;
      const ThreatSpace::Attempt attempt = seek(moves[i].position, budget);
      record(move, position, attempt, 1);
      offer(attempt, move.move);
      is_done = is_done && move.is_answered();
    }
  }
  solution.exact = solution.exact && is_done;
  solution.no_threat_win = solution.no_threat_win && is_done;
  solution.nodes = monitor.nodes;
  solution.seconds = monitor.elapsed().count();
  return solution;
}

}  // namespace gamesolve::detail
