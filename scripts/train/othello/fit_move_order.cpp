// Samples the nodes of real searches, measures the proof behind each of their moves, and lowers the
// expected cost of choosing the first move by a softmax over the priorities.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

#include "fit.hpp"
#include "gamesolve/search/detail/estimator.hpp"
#include "self_play.hpp"

namespace gamesolve::othello::training {
namespace {

constexpr int root_empties = 19;
constexpr int most_empties = 13;
/// The priority that makes a move e times as likely to be chosen. It cools, because the search
/// itself always takes the highest.
constexpr double first_temperature = 160;
constexpr double last_temperature = 30;

struct Question {
  Rules::State state;
  Score target;
};

/// Notes some of the nodes whose moves it is asked to order.
struct Sampler : HintedRules {
  std::vector<Question>* questions;
  Random* random;

  void order(const State& state, Score target, Children& children) const {
    // Small nodes are many.
    const int left = empties(state);
    if (left <= most_empties && random->below(2 << (most_empties - left)) == 0) {
      questions->push_back({state, target});
    }
    HintedRules::order(state, target, children);
  }
};

struct Choice {
  std::array<int, MoveOrder::terms> terms;
  float cost;  ///< of the node, if this move is tried first
};
using Decision = std::vector<Choice>;

/// Nothing if no move reaches the target, for then the order does not matter.
Decision measure(const HintedRules& rules, const Question& question) {
  HintedRules::Children children;
  if (rules.expand(question.state, question.target, children).score >= question.target) return {};
  const int line = HintedRules::threshold(question.target);
  Decision decision;
  std::vector<bool> fails;
  float cheapest = INFINITY;
  detail::EstimateTable table(1 << 12);
  for (const auto& child : children) {
    Choice choice{};
    int used = 0;
    MoveOrder::for_each_term(rules.field(), rules.candidate(child, question.target),
                             [&](int index) { choice.terms[used++] = index; });
    table.clear();
    detail::Estimator estimator(rules, table);
    fails.push_back(estimator.value(child, detail::EstimateTable::deepest, line - 1, line) < line);
    choice.cost = static_cast<float>(estimator.nodes());
    if (!fails.back()) cheapest = std::min(cheapest, choice.cost);
    decision.push_back(choice);
  }
  if (std::isinf(cheapest)) return {};
  // The second choice will not be perfect either.
  for (std::size_t i = 0; i < decision.size(); ++i)
    decision[i].cost += fails[i] ? 1.5F * cheapest : 0;
  return decision;
}

/// One band's weights, fitted by Adagrad.
class Model {
 public:
  explicit Model(const std::array<std::int16_t, MoveOrder::size>& band) {
    for (int i = 0; i < MoveOrder::size; ++i) weights_[i] = band[i];
  }

  /// Gives the mean cost of the moves that it likes best.
  double learn(const std::vector<Decision>& decisions, double temperature) {
    std::array<double, MoveOrder::size> slope{};
    double total = 0;
    for (const Decision& decision : decisions) total += add_slope(decision, temperature, slope);
    smooth_surplus(slope);
    for (int i = 0; i < MoveOrder::size; ++i) {
      const double step = slope[i] / total;
      squares_[i] += step * step;
      weights_[i] -= 0.4 * temperature * step / std::sqrt(squares_[i] + 1e-6);
    }
    return total / static_cast<double>(decisions.size());
  }

  void write(std::array<std::int16_t, MoveOrder::size>& band) const {
    for (int i = 0; i < MoveOrder::size; ++i) {
      band[i] = static_cast<std::int16_t>(std::lround(weights_[i]));
    }
  }

 private:
  double add_slope(const Decision& decision, double temperature,
                   std::array<double, MoveOrder::size>& slope) const {
    std::array<double, Rules::Moves::capacity> odds;
    double sum = 0;
    double expected = 0;
    std::size_t favourite = 0;
    for (std::size_t i = 0; i < decision.size(); ++i) {
      double priority = 0;
      for (const int term : decision[i].terms) priority += weights_[term];
      odds[i] = std::exp(priority / temperature);
      sum += odds[i];
      expected += odds[i] * decision[i].cost;
      if (odds[i] > odds[favourite]) favourite = i;
    }
    for (std::size_t i = 0; i < decision.size(); ++i) {
      const double pull = odds[i] / sum * (decision[i].cost - expected / sum);
      for (const int term : decision[i].terms) slope[term] += pull;
    }
    return decision[favourite].cost;
  }

  /// Neighbouring steps of the surplus learn together.
  static void smooth_surplus(std::array<double, MoveOrder::size>& slope) {
    constexpr int reach = 10;
    const auto raw = slope;
    for (int i = 0; i < MoveOrder::surplus_steps; ++i) {
      slope[i] = 0;
      for (int j = std::max(i - reach, 0); j < std::min(i + reach, MoveOrder::surplus_steps); ++j) {
        slope[i] += raw[j] * (reach - std::abs(i - j)) / reach;
      }
    }
  }

  std::array<double, MoveOrder::size> weights_{};
  std::array<double, MoveOrder::size> squares_{};
};

}  // namespace

void guess_move_order(MoveOrder& order) {
  for (auto& band : order.weights) {
    band = {};
    for (int step = 0; step < MoveOrder::surplus_steps; ++step) {
      const int above = step - MoveOrder::surplus_steps / 2;
      band[step] = static_cast<std::int16_t>(above < 16 ? 24 * above : 256 + 8 * above);
    }
    for (int replies = 0; replies < 24; ++replies) {
      band[MoveOrder::by_replies + replies] =
          static_cast<std::int16_t>(-700 * std::log(1.0 + replies));
    }
  }
}

void fit_move_order(Weights& weights, int positions, Random& random) {
  const HintedRules rules(Rules(), weights);
  std::vector<Question> questions;
  const Sampler sampler{rules, &questions, &random};
  for (int position = 0; position < positions; ++position) {
    // A root's own search passes through careless moves like these.
    const Board board = play_game(rules, root_empties + 6, random)[root_empties + 4];
    if (board.discs() == 0) continue;
    detail::EstimateTable table(1 << 20);
    Rules::State state = rules.state_of(board, Player::first);
    int line = detail::Estimator(rules, table).value(state, 6);
    const bool first_errs = random.below(2) == 0;
    while (rules.empties(state) > root_empties - 3 && !rules.result(state)) {
      HintedRules::Children children;
      rules.expand(state, -max_score, children);
      if (children.empty()) break;
      const bool errs = (state.turn == Player::first) == first_errs;
      for (auto& child : children) {
        child.priority = detail::Estimator(rules, table).value(child, 2, -max_score, max_score) +
                         (errs ? random.below(24 * evaluation_scale) : 0);
      }
      state = std::ranges::max_element(children, {}, &Child<Rules::State, Rules::Move>::priority)
                  ->state;
      line = -line;
    }
    line = HintedRules::threshold(std::clamp(line / evaluation_scale, -63, 63));
    detail::Estimator(sampler, table).value(state, detail::EstimateTable::deepest, line - 1, line);
  }

  std::array<std::vector<Decision>, MoveOrder::bands> bands;
  for (const Question& question : questions) {
    Decision decision = measure(rules, question);
    if (decision.size() < 2) continue;
    bands[MoveOrder::band_of(rules.empties(question.state) - 1)].push_back(std::move(decision));
  }
  for (int band = 0; band < MoveOrder::bands; ++band) {
    Model model(weights.move_order.weights[band]);
    const double before = model.learn(bands[band], first_temperature);
    double after = before;
    for (double heat = first_temperature; heat > last_temperature; heat *= 0.985)
      after = model.learn(bands[band], heat);
    model.write(weights.move_order.weights[band]);
    std::fprintf(stderr, "move order, band %d: %zu samples, from %.1f to %.1f nodes\n", band,
                 bands[band].size(), before, after);
  }
}

}  // namespace gamesolve::othello::training
