#include "gamesolve/search/mtdf.hpp"

#include <algorithm>

#include "gamesolve/core/history.hpp"
#include "gamesolve/core/rules.hpp"
#include "gamesolve/search/draw_bounds.hpp"

namespace gamesolve::detail {
namespace {

constexpr std::uint64_t first_slice = 2048;
/// Iterative deepening finds a quick win cheaply, but is wasted on a slow one. So it gets this many
/// nodes, and after them one in `deepening_share`.
constexpr std::uint64_t deepening_head_start = 256;
constexpr std::uint64_t deepening_share = 12;
constexpr int longest_stipulation = 64;
/// Beside df-pn, closed sets get no nodes before so many, and then few: most questions are wins.
constexpr std::uint64_t nodes_before_ties = 8192;

Score middle(Bounds range) {
  return range.lower + (range.upper - range.lower + 1) / 2;
}

}  // namespace

Bounds under_counter(const Position& position, Bounds counter_free) {
  const int plies_left = position.plies_left().value_or(max_score);
  const auto cut = [&](Score score) { return plies_of(score) > plies_left ? 0 : score; };
  return {cut(counter_free.lower), cut(counter_free.upper)};
}

Bounds bounds_after(Step step, Bounds before) {
  const Score reached = step.forward(before.lower);
  const Score missed = step.forward(before.upper + 1);
  return Bounds{} & (step.same_side ? Bounds{reached, missed - 1} : Bounds{missed, reached - 1});
}

RootSearch::RootSearch(AnyEngine& engine, const ThreatSearch& threats, BookIndex& book,
                       Monitor& monitor, const Position& position, Bounds window, Bounds known,
                       std::uint64_t length_nodes)
    : engine_(engine),
      threats_(threats),
      book_(book),
      monitor_(monitor),
      position_(position),
      window_(window),
      proven_(known),
      length_nodes_(length_nodes),
      first_node_(monitor.nodes),
      next_pause_(monitor.nodes + first_slice) {}

Finding RootSearch::run(bool wants_move, bool reports, std::uint64_t most_nodes) {
  last_node_ = monitor_.nodes + most_nodes;
  reports_ = reports;
  look_up();
  weigh_length();
  if (!settled() && !guess_) guess_ = engine_.first_target(position_.state());
  while (!settled() && !must_stop()) {
    mtdf_step();
    between_slices();
    weigh_length();
  }
  if (wants_move) recall_threats(1);
  if (settled() && wants_move) find_move();
  Finding finding{value(), proven_, std::nullopt, settled() && (!wants_move || has_move())};
  if (has_move() && !best_->move.empty()) finding.move = best_->move;
  finding.draw_rule = draw_rule();
  // Of a win that is known to be the fastest, its line may not have the longest defence.
  if (threat_win_ && !threat_win_->line.empty() && finding.move == threat_win_->line.front() &&
      !value().exact() &&
      (value().lower == threat_win_->value.lower || value().upper == threat_win_->value.upper)) {
    finding.line = threat_win_->line;
  }
  return finding;
}

/// No tablebase has the shortest mate under the clock, and a search for it could take days.
void RootSearch::weigh_length() {
  if (!position_.has_draw_rules() || settled() || window_ != Bounds{}) return;
  if (!lengthened_at_ && has_winner()) {
    const Bounds relaxed = engine_.probe(position_.without_draw_rules()).value;
    if (relaxed.exact() && under_draw_rules(position_, relaxed) != relaxed)
      lengthened_at_ = monitor_.nodes;
  }
  gave_up_length_ = lengthened_at_ && monitor_.nodes - *lengthened_at_ >= length_nodes_;
}

std::optional<DrawRule> RootSearch::draw_rule() const {
  if (!position_.has_draw_rules() || value() != Bounds::exactly(0)) return std::nullopt;
  if (const auto claim = position_.claimable_draw()) return claim;
  const Bounds relaxed =
      under_counter(position_, engine_.probe(position_.without_draw_rules()).value);
  if (relaxed == Bounds::exactly(0) || position_.plies_before_claim() >= *position_.plies_left())
    return std::nullopt;
  const History& history = *position_.history();
  const int win = plies_of(relaxed.lower > 0 ? relaxed.lower : std::min(relaxed.upper, 0));
  const int room = history.rules().claim_clock - history.clock;
  const bool blames_clock = win < max_score ? win > room : room <= near_claim;
  if (blames_clock) return DrawRule::fifty_moves;
  if (history.has_repeated) return DrawRule::repetition;
  return std::nullopt;
}

Bounds RootSearch::value() const {
  return under_counter(position_, proven_);
}

Bounds RootSearch::open() const {
  const Bounds wanted = value() & window_;
  return {wanted.lower + 1, wanted.upper};
}

bool RootSearch::is_open(bool win) const {
  return !settled() && !proven_.decide(win ? 1 : 0) && (win ? open().upper > 0 : open().lower <= 0);
}

bool RootSearch::has_move() const {
  return best_ && under_counter(position_, {best_->bound}).lower >= value().lower;
}

std::uint64_t RootSearch::slice() const {
  return std::max(first_slice, spent());
}

void RootSearch::look_up() {
  proven_ = proven_ & engine_.probe(position_).value;
  if (auto entry = book_.find(position_)) {
    proven_ = Bounds::exactly(entry->bound);
    if (!entry->move.empty()) best_ = std::move(entry);
  }
  if (reports_) monitor_.proven = valuation_of(position_, value()).bounds;
}

void RootSearch::between_slices() {
  if (monitor_.nodes < next_pause_ || (settled() && has_move())) return;
  next_pause_ = monitor_.nodes + spent() / 2;
  book_.load(position_);
  look_up();
  if (settled() && has_move()) return;
  engine_.prepare(position_, monitor_);
  look_up();
  // prepare() may have improved the first guess, which matters only before the first answer.
  if (guess_ && !settled() && successes_ + failures_ == 0) {
    guess_ = engine_.first_target(position_.state());
  }
}

std::optional<bool> RootSearch::test(Score target, Method method, std::uint64_t budget) {
  if (const auto plies_left = position_.plies_left()) {
    target = target > 0 ? std::max(target, win_in(*plies_left))
                        : std::min(target, loss_in(*plies_left) + 1);
  }
  return test_counter_free(target, method, budget);
}

std::optional<bool> RootSearch::test_counter_free(Score target, Method method,
                                                  std::uint64_t budget) {
  budget = std::min({budget, monitor_.nodes_left().value_or(budget),
                     last_node_ - std::min(last_node_, monitor_.nodes)});
  auto answer = engine_.test(position_, target, method, budget, monitor_);
  if (!answer) return std::nullopt;
  const bool reached = answer->bound >= target;
  proven_ = proven_ & (reached ? Bounds{.lower = answer->bound} : Bounds{.upper = answer->bound});
  if (reached && (!best_ || answer->bound > best_->bound)) best_ = std::move(answer);
  if (reports_) monitor_.proven = valuation_of(position_, value()).bounds;
  return reached;
}

void RootSearch::mtdf_step() {
  const std::uint64_t budget =
      seek_threats(lengthened_at_ ? std::min(slice(), length_nodes_ / 2) : slice());
  if (settled() || must_stop()) return;
  if (position_.plies_left()) return step_with_cycles(budget);
  if (engine_.has_dfpn()) run_dfpn(budget);
  if (position_.scoring() != Scoring::margin && !guess_) {
    const std::uint64_t allowed =
        deepening_head_start + (spent() - spent_on_threats_) / deepening_share;
    if (allowed > spent_deepening_) deepen(allowed - spent_deepening_);
  }
  if (settled() || must_stop()) return;
  const Score target = position_.scoring() == Scoring::outcome ? next_distance() : next_score();
  if (const auto reached = test(target, Method::alpha_beta, budget)) {
    ++(*reached ? successes_ : failures_);
  }
}

/// While the outcome is open, gives a threat-space search its share of `budget`. Returns the rest.
std::uint64_t RootSearch::seek_threats(std::uint64_t budget) {
  const int weight = has_winner() ? 0 : threats_.weight(open());
  return weight == 0 || win_by_threats(open(), budget) ? budget : budget / weight;
}

bool RootSearch::win_by_threats(Bounds targets, std::uint64_t budget) {
  const std::uint64_t before = monitor_.nodes;
  threat_win_ = threats_.run(targets, std::min(budget, last_node_ - std::min(last_node_, before)));
  spent_on_threats_ += monitor_.nodes - before;
  if (!threat_win_) return false;
  // Where only the outcome is asked, a slower win with its moves is worth more than a bare bound.
  if (window_ == Bounds{-1, 1} && !has_move())
    proven_ = threat_win_->value & Bounds{loss_in(1), win_in(1)};
  proven_ = proven_ & threat_win_->value;
  const Score reached = std::max(threat_win_->value.lower, loss_in(1));
  if (!threat_win_->line.empty() && !has_move()) best_ = Answer{reached, threat_win_->line.front()};
  if (reports_) monitor_.proven = valuation_of(position_, value()).bounds;
  return true;
}

/// The threat-space search may have the moves of a win whose bound came from elsewhere.
void RootSearch::recall_threats(std::uint64_t budget) {
  const Bounds targets = Bounds::exactly(value().lower > 0 ? 1 : 0);
  if (has_winner() && !value().exact() && !threat_win_ && threats_.weight(targets) > 0)
    win_by_threats(targets, budget);
}

/// With a distant horizon alpha-beta would follow endless lines, so here it only deepens.
void RootSearch::step_with_cycles(std::uint64_t budget) {
  const bool is_far = *position_.plies_left() > longest_stipulation;
  if (!engine_.has_dfpn()) {
    deepen(budget);
    if (is_far) seek_tie(budget / 4);
    return;
  }
  if (is_far && seek_any_win(budget)) {
    deepen(budget / 16);
  } else {
    run_dfpn(budget);
    deepen(lengthened_at_ ? budget : budget / 8);
  }
  if (is_far && budget >= nodes_before_ties) seek_tie(budget / 32);
}

/// Looks for a win of any length, mostly for the side whose win looks cheaper. False if there is
/// none to look for, or the game needs a horizon.
bool RootSearch::seek_any_win(std::uint64_t budget) {
  const std::optional<float> win_cost = engine_.cost_of_winning(position_, true);
  if (!win_cost || proven_.lower > 0 || proven_.upper < 0) return false;
  const bool win_first = win_cost <= engine_.cost_of_winning(position_, false);
  const std::uint64_t start = monitor_.nodes;
  for (const bool win : {win_first, !win_first}) {
    if (!is_open(win) || must_stop()) continue;
    const bool other_was_long = monitor_.nodes - start >= budget / 2;
    test_counter_free(win ? 1 : 0, Method::dfpn, other_was_long ? budget / 16 : budget);
  }
  // It gives up at once where only repetitions are left, and those are for a closed set.
  if (monitor_.nodes - start < budget / 2) seek_tie(budget / 2);
  return true;
}

/// Looks for each side's strategy that never loses.
void RootSearch::seek_tie(std::uint64_t budget) {
  for (const bool win : {true, false}) {
    if (is_open(win) && !must_stop()) test_counter_free(win ? 1 : 0, Method::closed_set, budget);
  }
}

/// Iterative deepening: tests for the quickest win and the quickest loss that are still possible.
void RootSearch::deepen(std::uint64_t budget) {
  const std::uint64_t start = monitor_.nodes;
  const bool by_distance = position_.scoring() == Scoring::outcome;
  const Bounds range = engine_.score_range(position_.state());
  while (!settled() && monitor_.nodes - start < budget && !must_stop()) {
    // Targets beyond the window are tested too, since a quick win also settles a weak search.
    const Bounds now = value();
    const bool may_win = now.upper > 0 && open().upper > 0;
    const bool may_lose = now.lower < 0 && open().lower <= 0;
    const bool win_is_nearer = by_distance ? plies_of(now.upper) <= plies_of(now.lower)
                                           : range.upper - now.upper <= now.lower - range.lower;
    const Score target = may_win && (win_is_nearer || !may_lose)
                             ? std::max({now.upper + 1 - stride_, middle(now & Bounds{0}), 1})
                             : std::min({now.lower + stride_, middle(now & Bounds{.upper = 0}), 0});
    const std::uint64_t before = monitor_.nodes;
    if (!test(target, Method::alpha_beta, budget - (before - start)).has_value()) break;
    // Deepen by more plies at a time while a step costs little beside those before it.
    const bool cheap = (monitor_.nodes - before) * 8 < spent_deepening_ + (before - start);
    stride_ = by_distance && cheap ? stride_ + 1 : std::max(stride_ / 2, 1);
  }
  spent_deepening_ += monitor_.nodes - start;
}

/// Looks for a win and for a loss, and then for a quicker one than it has found.
void RootSearch::run_dfpn(std::uint64_t budget) {
  if (has_winner()) {
    const bool win = value().lower > 0;
    // A long win that was found without a horizon may be far from the fastest, so it is no place to
    // start from.
    const bool is_long = plies_of(win ? value().lower : value().upper) > longest_stipulation;
    if (is_long && engine_.cost_of_winning(position_, win)) return seek_win(win, 0, budget);
    test(win ? open().lower : open().upper, Method::dfpn, budget);
    return;
  }
  // A short counter comes from "mate in N", so try first the side that has the last ply.
  const int plies_left = position_.plies_left().value_or(max_plies_left);
  const bool stipulated = plies_left <= longest_stipulation;
  const bool win_first = !stipulated || plies_left % 2 == 1;
  for (const bool win : {win_first, !win_first}) {
    if (settled() || (win ? open().upper <= 0 : open().lower > 0)) continue;
    const std::uint64_t before = monitor_.nodes;
    seek_win(win, stipulated ? plies_left : 0, budget);
    if (has_winner()) return;
    if (monitor_.nodes - before >= budget / 2) budget /= stipulated ? 16 : 4;
  }
}

/// Looks for a win by the side to move, or else by the other. With a horizon hundreds of plies away
/// df-pn can disprove nothing and follows bad lines for ever. So unless `plies` gives the horizon,
/// most of the budget goes to ones just beyond the lengths already ruled out.
void RootSearch::seek_win(bool win, int plies, std::uint64_t budget) {
  const auto within = [&](int horizon, std::uint64_t nodes) {
    const Score target = win ? std::max({win_in(horizon), open().lower, 1})
                             : std::min({loss_in(horizon) + 1, open().upper, 0});
    return must_stop() || test(target, Method::dfpn, nodes).has_value();
  };
  if (plies > 0) {
    within(plies, budget);
    return;
  }
  // Rounded, since the proof numbers stored for one horizon are of no use for another.
  const int ruled_out = plies_of(win ? value().upper : value().lower) / 16 * 16;
  if (within(ruled_out + 18, budget / 2) || within(2 * ruled_out + 34, budget / 3)) return;
  within(4 * ruled_out + 98, budget / 6);
}

/// Tests near the true score cost most, so start at a guess and step away from it, faster the
/// longer that goes on; bisect once the score is bracketed.
Score RootSearch::next_score() const {
  const Bounds targets = open();
  if (successes_ > 0 && failures_ > 0) return middle(targets);
  const int streak = successes_ + failures_;
  const int step = streak < 3 ? 0 : (1 << std::min(streak - 2, 16)) - 1;
  const Score wanted = streak == 0      ? guess_.value_or(1)
                       : successes_ > 0 ? targets.lower + step
                                        : targets.upper - step;
  return std::clamp(wanted, targets.lower, targets.upper);
}

/// The outcome first, then the distance: by doubling while it has no bound, then by bisection.
Score RootSearch::next_distance() const {
  const Bounds targets = open();
  if (targets.lower <= 1 && targets.upper >= 1) return 1;
  if (targets.lower <= 0 && targets.upper == 0) return 0;
  if (targets.lower > 0) {
    return std::max(middle(targets), win_in(2 * plies_of(targets.upper) + 1));
  }
  return std::min(middle(targets), loss_in(2 * plies_of(targets.lower) + 1));
}

void RootSearch::find_move() {
  if (has_move()) return;
  const bool by_distance = position_.scoring() == Scoring::outcome;
  if (value().upper <= window_.lower && !value().exact()) {
    // Every move fails low, so any will do. Behind a null window there is no person to please.
    proven_.lower = by_distance ? loss_in(1) : -max_score;
    const bool is_null_window = window_.upper - window_.lower == 1;
    best_ = Answer{proven_.lower,
                   is_null_window
                       ? position_.legal_moves().front()
                       : engine_.estimate(position_, {Limits(), false, false, 1, 1}).front().move};
  }
  while (!has_move() && !must_stop()) {
    const std::uint64_t budget = slice();
    recall_threats(budget);
    if (has_move()) return;
    // Only a table that has lost entries leaves a tie without a move.
    if (budget > first_slice && position_.plies_left() && proven_.lower == 0 &&
        test_counter_free(0, Method::closed_set, budget))
      return;
    if (engine_.has_dfpn() && test(value().lower, Method::dfpn, budget)) return;
    if (test(value().lower, Method::alpha_beta, budget).has_value()) return;
    between_slices();
  }
}

}  // namespace gamesolve::detail
