// Tunes the weights of Connect Four's cheap move order by SPSA on the solver's own node counts,
// which have no gradient. Each step solves one random position twice, with the weights perturbed at
// random and then the opposite way, and moves them towards the side that took fewer nodes.

#include <cmath>
#include <iostream>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/games/connect4/hints.hpp"
#include "gamesolve/search/make_game.hpp"

using namespace gamesolve;
using namespace gamesolve::connect4;

namespace {

FeatureWeights trial_weights;
using Weights = std::array<std::array<double, feature_count>, 2>;

/// How far each weight is perturbed: further for a feature whose counts vary less.
constexpr std::array<double, feature_count> perturbation_sizes{
    30, 30, 30, 10, 30, 30, 30, 40, 40, 15, 6, 20, 20, 20, 20, 20, 8, 10, 8, 8};

Position random_position(const Position& start, Random& random) {
  while (true) {
    Position position = start;
    for (int plies = 15 + random.below(6); plies > 0 && !position.ending(); --plies) {
      const auto moves = position.legal_moves();
      position = *position.after(moves[random.below(static_cast<int>(moves.size()))]);
    }
    if (!position.ending()) return position;
  }
}

double nodes_with(const Weights& weights, const Weights& perturbation, int sign,
                  const Position& position) {
  for (int role = 0; role < 2; ++role) {
    for (int i = 0; i < feature_count; ++i) {
      trial_weights[role][i] =
          static_cast<int>(std::lround(weights[role][i] + sign * perturbation[role][i]));
    }
  }
  const Query query{.best_line = false, .max_nodes = 100000};
  return static_cast<double>(
      Solver({.memory = 1 << 20, .threads = 1}).solve(position, query)->nodes);
}

}  // namespace

int main(int argc, char** argv) {
  const auto steps = argc == 3 ? detail::parse_integer(argv[1]) : std::nullopt;
  const auto seed = argc == 3 ? detail::parse_integer(argv[2]) : std::nullopt;
  if (!steps || !seed) {
    std::cerr << "usage: train_connect4_features STEPS SEED\n";
    return 2;
  }
  Random random(*seed);
  const Position start = *make_game<HintedRules<StandardShape, trial_weights>>({}).start();
  // The start is a guess: make threats, force replies, keep to the centre.
  const std::array<double, feature_count> guess{100, 50, 50, 0,   -30, 0, 0,  100, 100, 0,
                                                -15, 10, 20, -20, 0,   0, 10, 10,  10,  0};
  Weights weights{guess, guess};
  for (int step = 0; step < *steps; ++step) {
    Weights perturbation{};
    for (auto& row : perturbation) {
      for (int i = 0; i < feature_count; ++i)
        row[i] = random.below(2) == 0 ? perturbation_sizes[i] : -perturbation_sizes[i];
    }
    const Position position = random_position(start, random);
    // The offset mutes positions too easy to matter.
    const double more = nodes_with(weights, perturbation, 1, position) + 2000;
    const double less = nodes_with(weights, perturbation, -1, position) + 2000;
    const double learning_rate = 0.1 * (1 - static_cast<double>(step) / *steps);
    const double gain = learning_rate * std::clamp(std::log(less / more), -0.5, 0.5);
    for (int role = 0; role < 2; ++role) {
      for (int i = 0; i < feature_count; ++i) weights[role][i] += gain * perturbation[role][i];
    }
  }
  for (const auto& row : weights) {
    for (int i = 0; i < feature_count; ++i)
      std::cout << (i == 0 ? "{" : ", ") << std::lround(row[i]);
    std::cout << "},\n";
  }
}
