#include "gamesolve/analysis/job_outlook.hpp"

#include <algorithm>
#include <cmath>

// The weights here were fitted by simulating 64 workers on Othello problems 34 to 47
// and on Connect Four boards of up to 42 cells.
namespace gamesolve::detail {
namespace {

constexpr double surest_log_odds = 10;

double chance_of(double log_odds) {
  return 1 / (1 + std::exp2(-std::clamp(log_odds, -surest_log_odds, surest_log_odds)));
}

/// A close test costs most, and a move that holds costs more than one that a single reply refutes.
double relative_cost(double log_odds) {
  return std::exp2(-std::min(std::abs(log_odds), 12.0) / 2) * (1 + 1.5 * chance_of(log_odds));
}

double valid_size(double size) {
  return std::clamp(size, 1.0, JobFeed::largest_size);
}

}  // namespace

JobOutlook::JobOutlook(JobTree& tree, JobFeed& feed, const std::vector<Test*>& out)
    : tree_(tree), feed_(feed), out_(out), forecaster_(tree.root().position()) {}

JobOutlook::Test& JobOutlook::test_of(Node& node, Score target) {
  return tests_.try_emplace({node.facts, target}, Test{&node, target}).first->second;
}

Result<void> JobOutlook::recall() {
  for (std::size_t i = 0; i < feed_.forks.size(); ++i) {
    const JobFeed::Fork& fork = feed_.forks[i];
    const Result<Node*> node = tree_.reach(fork.moves);
    if (node) tree_.expand(**node);
    if (!node || (*node)->children.size() != fork.forecasts.values.size())
      return Error{"the plan's feed is damaged: it has a forecast for another position"};
    forks_.try_emplace((*node)->facts, Fork{*node, i});
    for (const JobFeed::Division& division : fork.divisions) {
      Test& test = test_of(**node, division.target);
      test.is_divided = true;
      test.size = division.size;
    }
  }
  return {};
}

void JobOutlook::calibrate() {
  // Walks can be far too high, so no position is taken to be huge before its jobs show it.
  constexpr double most_nodes_at_first = 2e7;
  constexpr double usual_scale = 5;
  const double whole = valid_size(feed_.whole_size);
  const double prior_size = whole * 2 / tree_.plan().workers;
  const double prior_nodes = prior_size * std::min(usual_scale, most_nodes_at_first / whole);
  double size = feed_.size_done + prior_size;
  double spent = feed_.nodes_done + prior_nodes;
  scale_ = spent / size;
  // The quick jobs come back first, so those that are overdue must count too.
  for (const Test* test : out_) {
    if (age(*test) <= test->handout->size) continue;
    size += test->handout->size;
    spent += nodes(age(*test));
  }
  scale_ = spent / size;
}

double JobOutlook::age(const Test& test) const {
  return test.handout ? (feed_.clock - std::min(feed_.clock, test.handout->since)) / scale_ : 0;
}

/// Running times are log-logistic: the longer a job has run, the longer it is likely to go on.
double JobOutlook::worth_racing(const Test& test) const {
  const double median = 0.6 * test.handout->size;
  const auto rarity = [&](double time) { return 1 + std::pow(time / median, 1.5); };
  return 0.7 * rarity(age(test)) / rarity(age(test) + horizon_);
}

double JobOutlook::walk(const Node& node, Score target, bool reaches, int walks) {
  return valid_size(
      walked_size(tree_.engine(), node.position(), target, reaches, walks, feed_.forecast_nodes));
}

/// Walks foresee some games well and others hardly at all, so they only get a say.
void JobOutlook::measure(Test& test) {
  if (std::exchange(test.is_measured, true)) return;
  const int walks = nodes(test.size) > 1e6 ? 12 : 4;
  const double walked = walk(*test.node, test.target, test.prior > 0.5, walks);
  test.size = valid_size(test.size * std::clamp(std::pow(walked / test.size, 0.3), 0.125, 4.0));
  test.left = test.size;
}

/// Workers wait for a forecast, so it gets a small part of the time that they will all spend on its
/// test. It is made again if the test proves far larger than it seemed.
JobOutlook::Fork JobOutlook::fork_of(Node& node, double size) {
  const double time = nodes(std::min(size, feed_.whole_size)) / std::max(feed_.workers, 16);
  const auto effort =
      static_cast<std::uint64_t>(std::clamp(time / 16 * (node.ply == 0 ? 4 : 1), 30.0, 2e7));
  const auto [found, is_new] = forks_.try_emplace(node.facts, Fork{&node, feed_.forks.size()});
  const Fork fork = found->second;
  if (is_new) {
    tree_.expand(node);
    feed_.forks.push_back({node.moves()});
  }
  MoveForecasts& forecasts = feed_.forks[fork.index].forecasts;
  if (forecasts.effort < effort / 6)
    forecasts = forecaster_.forecast(*fork.node, effort, feed_.forecast_nodes);
  return fork;
}

void JobOutlook::divide(Test& test) {
  test.size = valid_size(std::max(test.size, 2 * age(test)));
  test.is_divided = true;
  const std::size_t index = fork_of(*test.node, test.size).index;
  feed_.forks[index].divisions.push_back({test.target, test.size});
}

/// Gives each move its chance and its part of the test's size.
std::vector<JobOutlook::Try> JobOutlook::tries_of(const Test& test) {
  const Fork fork = fork_of(*test.node, test.size);
  const MoveForecasts& forecasts = feed_.forks[fork.index].forecasts;
  const std::vector<Node*> order = JobTree::worth_trying(tree_.engine(), *fork.node, test.target);
  struct Move {
    Node* child;
    double lateness;  ///< in the search's own order, which also knows what is cheap to prove
    double log_odds;
  };
  std::vector<Move> moves;
  for (Node* child : order) {
    const int value = forecasts.values[child - fork.node->children.data()];
    const double lateness = std::log2(1 + moves.size());
    const double log_odds = forecaster_.log_odds(value, forecasts.odds_unit, test.target);
    moves.push_back({child, lateness, log_odds - lateness});
  }
  // The position above has had a deeper search, so the moves' odds are drawn toward what it says.
  if (test.prior && !moves.empty()) {
    const double best = std::ranges::max(moves, {}, &Move::log_odds).log_odds;
    const double shift = std::log2(*test.prior / (1 - *test.prior)) - best;
    for (Move& move : moves) move.log_odds += std::clamp(shift / 2, -2.0, 2.0);
  }
  // The search would pass over the rest, but only a job can prove that they fail.
  for (Node& child : fork.node->children) {
    if (std::ranges::find(order, &child) == order.end()) moves.push_back({&child, 8, -30});
  }

  std::vector<std::pair<Try, double>> costed;
  for (const auto& [child, lateness, log_odds] : moves) {
    const Step step = child->reached.step;
    Test* next = &test_of(*child, step.forward(test.target));
    if (std::ranges::any_of(costed, [&](const auto& each) { return each.first.test == next; }))
      continue;
    const double favour = 0.3 * std::min(log_odds, 12.0) - lateness;
    const double chance = chance_of(log_odds);
    costed.emplace_back(Try{next, step.same_side, favour, chance, std::log2(chance) + favour},
                        relative_cost(log_odds));
  }
  std::ranges::stable_sort(costed, std::greater{},
                           [](const auto& each) { return each.first.merit; });
  double total = 0;
  double turn = 1;
  for (const auto& [move, cost] : costed) {
    total += turn * cost;
    turn *= 1 - move.chance;
  }
  // Jobs share no table, so the parts cost more than the whole.
  constexpr double inflation = 1.1;
  std::vector<Try> tries;
  for (const auto& [move, cost] : costed) {
    Test& next = *move.test;
    if (!next.prior) next.prior = move.same_side ? move.chance : 1 - move.chance;
    if (!next.is_divided && !next.handout && !next.is_measured)
      next.size = valid_size(std::max(next.size, test.size * inflation * cost / total));
    tries.push_back(move);
  }
  return tries;
}

/// Orders the moves of each divided test, and backs up the chances and the work that is left.
void JobOutlook::weigh(Test& test) {
  if (std::exchange(test.pass, pass_) == pass_) return;
  test.need = 0;
  test.chance = test.prior.value_or(0.5);
  test.left = std::max(test.size, age(test));
  if (test.is_divided) {
    if (!test.tries) test.tries = tries_of(test);
    std::vector<Try>& tries = *test.tries;
    std::erase_if(tries, [](const Try& move) {
      return move.test->node->facts->value.decide(move.test->target);
    });
    for (Try& move : tries) {
      Test& next = *move.test;
      weigh(next);
      move.chance = move.same_side ? next.chance : 1 - next.chance;
      // Work that is done or begun, perhaps for a transposition, makes a move cheaper.
      const bool is_begun = next.is_divided || (next.handout && !next.is_new);
      const double saving = -std::log2(std::clamp(next.left / next.size, 1e-6, 1.0)) + is_begun;
      move.merit = std::log2(move.chance) + move.favour + saving / 2;
    }
    std::ranges::stable_sort(tries, std::greater{}, &Try::merit);
    double all_fail = 1;
    double best = 0;
    test.left = 0;
    // The errors of sibling forecasts go together, so they count for less than independent ones.
    for (Try& move : tries) {
      move.turn = std::pow(all_fail, 0.8);
      test.left += move.turn * move.test->left;
      all_fail *= 1 - move.chance;
      best = std::max(best, move.chance);
    }
    test.chance = std::clamp((1 - all_fail + best) / 2, 1e-4, 1 - 1e-4);
  }
  open_.push_back(&test);
}

double JobOutlook::log_odds_of(Node& node, Score target) {
  const Fork fork = fork_of(node, feed_.whole_size);
  const MoveForecasts& forecasts = feed_.forks[fork.index].forecasts;
  double best = -surest_log_odds;
  for (std::size_t i = 0; i < forecasts.values.size(); ++i) {
    if (fork.node->children[i].worth().upper < target) continue;
    best = std::max(best, forecaster_.log_odds(forecasts.values[i], forecasts.odds_unit, target));
  }
  return best;
}

/// As MTD(f) would choose: the outcome before the length, and a score near the forecast.
Score JobOutlook::next_target(Node& node, Bounds value, Bounds window) {
  if (const auto target = horizon_target(node.position(), value)) return *target;
  Bounds targets{(value & window).lower + 1, (value & window).upper};
  const auto middle = [&] { return targets.lower + (targets.upper - targets.lower + 1) / 2; };
  const Scoring scoring = node.position().scoring();
  if (scoring != Scoring::margin && targets.lower <= 1 && targets.upper >= 0)
    return std::min(targets.upper, 1);
  if (scoring == Scoring::outcome) {
    return targets.lower > 0 ? std::max(middle(), win_in(2 * plies_of(targets.upper) + 1))
                             : std::min(middle(), loss_in(2 * plies_of(targets.lower) + 1));
  }
  const Score highest = targets.upper;
  while (!targets.exact()) {
    targets = log_odds_of(node, middle()) >= 0 ? Bounds{middle(), targets.upper}
                                               : Bounds{targets.lower, middle() - 1};
  }
  return std::min(forecaster_.round_up(targets.lower), highest);
}

/// Poses the next test of a value, and with less need those that would follow either answer.
void JobOutlook::aim(Node& node, Bounds value, Bounds window, double need) {
  if (is_settled(value, window) || need < 0.15) return;
  if (feed_.whole_size == 0) {
    const Score first = next_target(node, value, window);
    feed_.whole_size = std::sqrt(walk(node, first, true, 12) * walk(node, first, false, 12));
    calibrate();
  }
  const Score target = next_target(node, value, window);
  // Where all scores are even, an odd bound is only supposed: a result will give an even one.
  if (need < 1 && forecaster_.round_up(target) != target && target != window.upper) return;
  Test& test = test_of(node, target);
  if (!test.is_divided) {
    test.size = walk(node, target, log_odds_of(node, target) > 0, 24);
    if (test.size > feed_.whole_size) {
      feed_.whole_size = test.size;
      calibrate();
    }
    divide(test);
  }
  weigh(test);
  aims_.emplace_back(&test, need);
  // A test with a later horizon costs far more, so it waits whatever the chances are.
  const double yes = node.position().plies_left() ? 0.5 : std::clamp(test.chance, 0.2, 0.8);
  aim(node, value & Bounds{.lower = target}, window, need * std::pow(yes, 1.3));
  aim(node, value & Bounds{.upper = target - 1}, window, need * std::pow(1 - yes, 1.3));
}

void JobOutlook::ask(Node& node, Bounds window) {
  aim(node, node.facts->value, window, 1);
  // Only a result ends a test that has been begun, however unlikely it has become.
  const Bounds open = node.facts->value & window;
  std::vector<Test*> begun;
  for (auto each = tests_.upper_bound({node.facts, open.lower}); each != tests_.end(); ++each) {
    if (each->first.first != node.facts || each->first.second > open.upper) break;
    if (each->second.is_divided) begun.push_back(&each->second);
  }
  for (Test* test : begun) weigh(*test);
}

Result<void> JobOutlook::foresee() {
  Node& root = tree_.root();
  // New nodes may bring facts that settle their parents, so go round until there are none.
  for (std::size_t size = 0; size != tree_.size();) {
    size = tree_.size();
    if (Result<void> backed = tree_.back_up(); !backed) return backed;
    ++pass_;
    open_.clear();
    aims_.clear();
    if (tree_.plan().all) {
      for (Node& child : root.children) ask(child, window_after(child.reached.step, tree_.goal()));
    } else {
      ask(root, tree_.goal());
    }
  }
  double left = 0;
  for (const auto& [test, need] : aims_) {
    test->need = std::min(test->need + need, 1.0);
    left += need * test->left;
  }
  // The last jobs are kept from becoming ever smaller.
  horizon_ = std::max({left, feed_.size_done / 10, 1.0}) / feed_.workers;
  for (auto each = open_.rbegin(); each != open_.rend(); ++each) {
    const Test& test = **each;
    if (!test.is_divided) continue;
    const double need = test.need * (test.handout ? worth_racing(test) : 1);
    for (const Try& move : *test.tries) move.test->need += (1 - move.test->need) * need * move.turn;
  }
  return {};
}

}  // namespace gamesolve::detail
