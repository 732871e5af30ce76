// Works back from the end of the game. Positions with up to 10 empty squares are labelled with
// their exact scores. Each earlier wave is labelled by a search that ends in the wave before it.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

#include "fit.hpp"
#include "gamesolve/search/detail/estimator.hpp"
#include "self_play.hpp"

namespace gamesolve::othello::training {
namespace {

constexpr int wave_depth = 4;
constexpr int most_empties = 50;

struct Sample {
  Board board;
  float discs;
};

/// For each weight, the first that must equal it because a shape is its own mirror image.
std::vector<int> mirror_twins() {
  std::vector<int> twins(Evaluation::size);
  for (int index = 0; index < Evaluation::size; ++index) twins[index] = index;
  for (int at = 0; at < pattern_count; ++at) {
    if (patterns[at].symmetry != 0) continue;
    const Shape& shape = shapes[patterns[at].shape];
    const int offset = shape_offsets[patterns[at].shape];
    for (int symmetry = 1; symmetry < 8; ++symmetry) {
      if (shape.squares(symmetry) != shape.squares(0)) continue;
      for (int reading = 0; reading < shape.readings(); ++reading) {
        Board image{0, 0};
        for (int place = 0, rest = reading; rest != 0; ++place, rest /= 3) {
          if (rest % 3 == 1) image.mine |= only(shape.square(place, symmetry));
          if (rest % 3 == 2) image.theirs |= only(shape.square(place, symmetry));
        }
        int& twin = twins[offset + reading];
        twin = std::min(twin, offset + read_patterns(image).of[at]);
      }
    }
  }
  return twins;
}

/// One stage's weights in discs, fitted by stochastic gradient descent.
class Model {
 public:
  /// Gives the root mean square error, each sample's taken before learning from it.
  double learn(const std::vector<Sample>& samples, float rate) {
    double squares = 0;
    for (const auto& [board, discs] : samples) {
      std::array<int, Evaluation::terms> terms;
      int used = 0;
      float error = discs;
      Evaluation::for_each_term({board, moves(board), moves(board.passed())}, [&](auto index) {
        terms[used++] = twins_[index];
        error -= weights_[twins_[index]];
      });
      for (const int term : terms) weights_[term] += rate * error;
      squares += error * error;
    }
    return std::sqrt(squares / static_cast<double>(samples.size()));
  }

  void write(std::array<std::int8_t, Evaluation::size>& stage) const {
    for (int index = 0; index < Evaluation::size; ++index) {
      const float units = weights_[twins_[index]] * evaluation_scale / Evaluation::unit;
      stage[index] = static_cast<std::int8_t>(std::clamp(std::lround(units), -127L, 127L));
    }
  }

  /// A first guess for a number of empty squares that has not been met.
  void copy_bias(int from, int to) {
    weights_[Evaluation::by_empties + to] = weights_[Evaluation::by_empties + from];
  }

 private:
  std::vector<int> twins_ = mirror_twins();
  std::vector<float> weights_ = std::vector<float>(Evaluation::size);
};

/// The share of the games that label a position, in percent. Exact scores are dear, and few
/// searches start early in the game.
int share_labelled(int empties) {
  if (empties <= 10) return empties == 10 ? 30 : empties == 9 ? 60 : 100;
  return empties <= 18 ? 100 : empties <= 22 ? 60 : empties <= 26 ? 30 : 4;
}

void label(const HintedRules& rules, const std::vector<Line>& lines, int empties,
           std::vector<Sample>& samples) {
  detail::EstimateTable table(1 << 16);
  // Only the first wave is exact, and it needs no selectivity.
  const std::optional<int> margin =
      empties > 10 ? std::optional(9 * evaluation_scale) : std::nullopt;
  detail::Estimator estimator(rules, table, margin);
  for (std::size_t game = 0; game < lines.size() * share_labelled(empties) / 100; ++game) {
    // Each number of empty squares takes its share from other games.
    const Board board = lines[(game + empties * lines.size() / 4) % lines.size()][empties];
    if (board.discs() == 0) continue;
    const Rules::State state = rules.state_of(board, Player::first);
    const int value =
        estimator.value_near(state, wave_depth, rules.evaluate(state), 5 * evaluation_scale);
    samples.push_back({board, static_cast<float>(value) / evaluation_scale});
  }
}

}  // namespace

void fit_evaluation(Weights& weights, int games, Random& random) {
  const HintedRules rules(Rules(), weights);
  std::vector<Line> lines(games);
  for (Line& line : lines) line = play_game(rules, 10 + random.below(22), random);

  // Each stage starts from the last, which gives rare patterns a sensible weight.
  Model model;
  std::vector<Sample> samples;
  for (int first = fewest_empties; first < most_empties; first += wave_depth) {
    const int stage = Evaluation::stage_of(first);
    if (stage != Evaluation::stage_of(first - 1)) samples.clear();
    for (int empties = first; empties < first + wave_depth; ++empties) {
      label(rules, lines, empties, samples);
      model.copy_bias(empties - 2, empties);
    }
    double error = 0;
    for (const float rate : {0.008F, 0.005F, 0.002F, 0.0004F}) {
      random.shuffle(samples);
      error = model.learn(samples, rate);
    }
    model.write(weights.evaluation.weights[stage]);
    std::fprintf(stderr, "evaluation up to %d empty squares: %zu samples, error %.2f discs\n",
                 first + wave_depth - 1, samples.size(), error);
  }
}

}  // namespace gamesolve::othello::training
