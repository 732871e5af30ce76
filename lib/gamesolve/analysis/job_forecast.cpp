#include "gamesolve/analysis/job_forecast.hpp"

#include <algorithm>
#include <cmath>

#include "gamesolve/core/random.hpp"
#include "gamesolve/search/any_engine.hpp"
#include "gamesolve/search/evaluation.hpp"

namespace gamesolve::detail {
namespace {

/// In Othello and Kalah every margin is even, so two targets ask the same.
std::optional<int> parity_of_margins(const Position& root) {
  constexpr int games = 12;
  if (root.scoring() != Scoring::margin || root.plies_left()) return std::nullopt;
  Random random(1);
  std::optional<int> parity;
  for (int game = 0; game < games; ++game) {
    Position position = root;
    while (!position.ending()) {
      const std::vector<std::string> moves = position.legal_moves();
      position = *position.after(moves[random.below(static_cast<int>(moves.size()))]);
    }
    const int own = position.ending()->value & 1;
    if (parity.value_or(own) != own) return std::nullopt;
    parity = own;
  }
  return parity;
}

/// An estimate does not tell its unit, but shows it unless it is level or certain.
int odds_unit_of(const std::vector<Estimate>& estimates, Scoring scoring) {
  for (const Estimate& estimate : estimates) {
    const double log_odds = std::log2(estimate.expectation / (1 - estimate.expectation));
    if (estimate.value != 0 && std::abs(log_odds) < 30)
      return std::max(1, static_cast<int>(std::lround(estimate.value / log_odds)));
  }
  return scoring == Scoring::margin ? 2 * evaluation_scale : 100;
}

}  // namespace

JobForecaster::JobForecaster(const Position& root)
    : root_(root), parity_(parity_of_margins(root)) {}

JobForecaster::~JobForecaster() = default;

MoveForecasts JobForecaster::forecast(const JobTree::Node& node, std::uint64_t effort,
                                      std::uint64_t& nodes) {
  if (!engine_)
    engine_ = root_.state().make_engine({.memory = 64 << 20, .threads = 1, .use_stored = false});
  // Without an evaluation each node costs several playouts.
  const std::vector<std::string_view> hints = root_.hints();
  const bool evaluates = std::ranges::find(hints, "evaluate") != hints.end();
  const std::uint64_t allowed = evaluates ? effort : effort / 256;
  const auto estimate = [&](double share, bool all) {
    const Limits limits({}, static_cast<std::uint64_t>(share * allowed));
    auto found = engine_->estimate(node.position(), {limits, all, false});
    nodes += found.front().nodes;
    return found;
  };
  std::vector<Estimate> estimates = estimate(0.3, true);
  // A search for the best move alone sees further, and tells how far off the others may be.
  if (allowed >= 2000) {
    const Estimate best = estimate(0.7, false).front();
    const int error = best.value - estimates.front().value;
    const int shift = std::abs(error) < decisive / 3 ? error / 2 : 0;
    for (Estimate& each : estimates) {
      if (root_.scoring() == Scoring::margin || std::abs(each.value) < decisive)
        each.value += shift;
      each.value = each.move == best.move ? best.value : std::min(each.value, best.value);
    }
  }
  MoveForecasts forecasts{effort, odds_unit_of(estimates, root_.scoring())};
  for (const JobTree::Node& child : node.children) {
    const auto found = std::ranges::find(estimates, child.move(), &Estimate::move);
    forecasts.values.push_back((found != estimates.end() ? *found : estimates.back()).value);
  }
  return forecasts;
}

double walked_size(const AnyEngine& engine, const Position& position, Score target, bool reaches,
                   int walks, std::uint64_t& nodes) {
  constexpr int longest_walk = 64;
  Random random(1);
  double log_sum = 0;
  for (int walk = 0; walk < walks; ++walk) {
    Position at = position;
    Score asked = target;
    bool is_cut_node = reaches;
    double width = 1;
    double sum = 1;
    for (int ply = 0; ply < longest_walk && !at.ending(); ++ply) {
      const std::vector<std::string> moves = engine.move_order(at.state(), asked);
      ++nodes;
      if (moves.empty()) break;
      const int count = is_cut_node ? 1 : static_cast<int>(moves.size());
      sum += width *= count;
      Successor next = *at.play(moves[random.below(count)]);
      asked = next.step.forward(asked);
      is_cut_node = is_cut_node == next.step.same_side;
      at = std::move(next.position);
    }
    log_sum += std::log(sum);
  }
  return std::exp(log_sum / walks);
}

double JobForecaster::log_odds(int value, int odds_unit, Score target) const {
  constexpr double certain = 12;
  constexpr int value_of_slowest_win = 20000;  // see value_of_score
  const Scoring scoring = root_.scoring();
  if (scoring == Scoring::margin) {
    const double line = round_up(target) - (parity_ ? 1 : 0.5);
    return (value - line * evaluation_scale) / odds_unit;
  }
  if (target <= 0) return -log_odds(-value, odds_unit, 1 - target);
  if (std::abs(value) > decisive) {
    const Score found = value - (scoring == Scoring::speed ? value_of_slowest_win : 0);
    return found >= target ? certain : value > 0 ? -2 : -certain;
  }
  // A tie lies between a win and a loss, and the quicker a win is to be, the less likely it is.
  const double haste = scoring == Scoring::speed ? 0.7 * (target - 1) : 40.0 / plies_of(target);
  return static_cast<double>(value) / odds_unit - 0.8 - haste;
}

Score JobForecaster::round_up(Score target) const {
  return parity_ && (target & 1) != *parity_ ? target + 1 : target;
}

}  // namespace gamesolve::detail
