// Trains the linear evaluations: train_evaluation GAME OUTPUT [ROUNDS [SEED]]
#include <map>

#include "gamesolve/games/checkers/evaluation.hpp"
#include "gamesolve/games/checkers/hints.hpp"
#include "gamesolve/games/chess/evaluation.hpp"
#include "gamesolve/games/chess/hints.hpp"
#include "gamesolve/games/connect4/hints.hpp"
#include "gamesolve/games/mnk/hints.hpp"
#include "self_play.hpp"

namespace gamesolve::training {
namespace {

using Priors = std::vector<std::pair<int, float>>;

template <class Rules>
auto random_opening(const Rules& rules, Random& random, int plies) {
  auto state = rules.start();
  for (; plies > 0 && !rules.result(state); --plies) {
    const auto moves = rules.legal_moves(state);
    state = rules.play(state, moves[random.below(moves.size())]);
  }
  return state;
}

/// Chess and checkers, whose evaluations see a board alone.
template <class Hints, class Weights>
struct BoardGame {
  using Evaluation = Weights;
  struct Rules : Hints {
    const Weights* weights;
    Score evaluate(const StateOf<Hints>& board) const { return (*weights)(board); }
  };
  static Rules rules(const Weights& weights, Random& /*random*/) { return {{}, &weights}; }
  static auto opening(const Rules& rules, Random& random) {
    return random_opening(rules, random, 3 + random.below(6));
  }
  static int describe(const Rules& /*rules*/, const StateOf<Hints>& board, auto add) {
    return Weights::describe(board, add);
  }
};

struct Chess : BoardGame<chess::Hints, chess::Evaluation> {
  static constexpr std::uint64_t nodes_per_move = 1000;
  static constexpr std::size_t samples_per_round = 40'000;
  static constexpr int material = chess::Terms::material;
  static inline const Priors priors = {{material, 0.7F},
                                       {material + 1, 2.3F},
                                       {material + 2, 2.4F},
                                       {material + 3, 3.6F},
                                       {material + 4, 7}};
};

struct Checkers : BoardGame<checkers::Hints, checkers::Evaluation> {
  static constexpr std::uint64_t nodes_per_move = 400;
  static constexpr std::size_t samples_per_round = 20'000;
  static inline const Priors priors = {{checkers::Terms::men, 2}, {checkers::Terms::kings, 2.6F}};
};

struct Connect4 {
  using Evaluation = connect4::Evaluation;
  struct Rules : connect4::HintedRules<connect4::AnyShape<128>> {
    const Evaluation* weights;
    Score evaluate(const State& state) const { return (*weights)(board(), state); }
  };
  static constexpr std::uint64_t nodes_per_move = 300;
  static constexpr std::size_t samples_per_round = 10'000;
  static inline const Priors priors;

  static Rules rules(const Evaluation& weights, Random& random) {
    return {Rules::HintedRules({6 + random.below(4), 5 + random.below(4)}), &weights};
  }
  static auto opening(const Rules& rules, Random& random) {
    return random_opening(rules, random, 2 + random.below(9));
  }
  static int describe(const Rules& rules, const Rules::State& state, auto add) {
    return Evaluation::describe(rules.board(), state, add);
  }
};

struct Gomoku {
  using Evaluation = mnk::Evaluation;
  struct Rules : mnk::Hinted<4> {
    const Evaluation* weights;
    Score evaluate(const State& state) const { return (*weights)(threats(state)); }
  };
  static constexpr std::uint64_t nodes_per_move = 200;
  static constexpr std::size_t samples_per_round = 4000;
  static inline const Priors priors;

  static Rules rules(const Evaluation& weights, Random& /*random*/) {
    return {mnk::Hinted<4>({15, 15}, 5), &weights};
  }
  /// A few stones in a square of seven that may lie anywhere.
  static Rules::State opening(const Rules& rules, Random& random) {
    Rules::State state = rules.start();
    const int corner = 15 * random.below(9) + random.below(9);
    for (int stones = 2 + random.below(6); stones > 0; --stones) {
      const int cell = corner + 15 * random.below(7) + random.below(7);
      if (rules.empty_cells(state).has(cell))
        state = rules.play(state, static_cast<Rules::Move>(cell));
    }
    return state;
  }
  static int describe(const Rules& rules, const Rules::State& state, auto add) {
    return rules.threats(state).describe(add);
  }
};

}  // namespace
}  // namespace gamesolve::training

int main(int argc, char** argv) {
  using namespace gamesolve::training;
  constexpr int rounds = 20;
  const std::map<std::string_view, int (*)(int, char**, int)> trainers = {
      {"chess", run<SelfPlay<Chess>>},
      {"checkers", run<SelfPlay<Checkers>>},
      {"connect4", run<SelfPlay<Connect4>>},
      {"gomoku", run<SelfPlay<Gomoku>>}};
  const auto trainer = trainers.find(argc > 1 ? argv[1] : "");
  if (trainer != trainers.end()) return trainer->second(argc - 1, argv + 1, rounds);
  std::cerr << "usage: " << argv[0] << " chess|checkers|connect4|gomoku OUTPUT [ROUNDS [SEED]]\n";
  return 2;
}
