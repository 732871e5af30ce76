// Trains the network that orders Kalah's moves, by self-play down to the endgame tables.
// See docs/training.md.

#include <array>
#include <vector>

#include "../command.hpp"
#include "gamesolve/games/kalah/tablebase.hpp"
#include "model.hpp"

namespace gamesolve::kalah {
namespace {

/// A board whose stores do not matter, and how often each side plays at random.
struct Playout {
  Variant variant;
  SmallRow own;
  SmallRow other;
  std::array<double, 2> epsilon{};
};

/// Exact where few stones are left, and otherwise the network's own guess.
class Evaluator {
 public:
  explicit Evaluator(const Network& network) : network_(network) {
    for (int pits = 1; pits <= max_pits; ++pits) {
      for (const Capture capture : {Capture::standard, Capture::empty}) {
        const std::size_t entries = pits == 6 ? 10'000'000 : 500'000;
        tables_.emplace_back(Variant{.pits = pits, .capture = capture}, entries);
        tables_.back().grow(Numbering::most_stones, entries, [] { return false; });
      }
    }
  }

  bool is_exact(const Variant& variant, SmallRow own, SmallRow other) const {
    return (own + other).stones() <= table_of(variant).stones();
  }

  float value(const Variant& variant, SmallRow own, SmallRow other) const {
    if (own.empty() || other.empty()) return static_cast<float>(own.stones() - other.stones());
    if (is_exact(variant, own, other)) return *table_of(variant).find(own, other);
    return network_.evaluate(features_of(variant, own, other));
  }

 private:
  const EndgameTable& table_of(const Variant& variant) const {
    return tables_[2 * (variant.pits - 1) + static_cast<int>(variant.capture)];
  }

  const Network& network_;
  std::vector<EndgameTable> tables_;
};

/// Mostly the usual six pits, with the stones scattered so that no start is favoured.
Playout deal(Random& random) {
  Playout board;
  const int pits = random.below(5) == 0 ? 3 + random.below(6) : 6;
  board.variant = {.pits = pits, .capture = static_cast<Capture>(random.below(2))};
  for (int stones = pits * (6 + random.below(6)); stones > 0; --stones) {
    SmallRow& row = stones % 2 == 0 ? board.own : board.other;
    row = row + SmallRow::only(random.below(pits), 1);
  }
  // A proof plays good moves against all replies.
  board.epsilon = {0.05, random.fraction()};
  random.shuffle(board.epsilon);
  return board;
}

/// Q-learning: moves the board's value towards that of its best move, and then plays an
/// epsilon-greedy move. Returns the loss.
float step(Model& model, const Evaluator& evaluator, Playout& board, float rate_scale,
           Random& random) {
  const Rules<SmallRow> rules(board.variant);
  const auto moves = rules.legal_moves({board.own, board.other});
  float best = -max_score;
  int chosen = 0;
  for (const int pit : moves) {
    const auto sown = rules.sow(board.own, board.other, pit);
    const float rest = sown.moves_again ? evaluator.value(board.variant, sown.own, sown.other)
                                        : -evaluator.value(board.variant, sown.other, sown.own);
    if (const float value = static_cast<float>(sown.banked) + rest; value > best) {
      best = value;
      chosen = pit;
    }
  }
  const float loss = model.trainer.learn(rate_scale, [&](learning::Tape& tape) {
    model.forward(tape, features_of(board.variant, board.own, board.other), best);
  });

  if (random.fraction() < board.epsilon[0]) chosen = moves[random.below(moves.size())];
  const auto sown = rules.sow(board.own, board.other, chosen);
  board.own = sown.own;
  board.other = sown.other;
  if (!sown.moves_again) {
    std::swap(board.own, board.other);
    std::swap(board.epsilon[0], board.epsilon[1]);
  }
  // The last few stones are the endgame table's work, so few games go on to the end.
  const bool late =
      evaluator.is_exact(board.variant, board.own, board.other) && random.below(3) == 0;
  if (late || board.own.empty() || board.other.empty()) board = deal(random);
  return loss;
}

class Recipe {
 public:
  Network network{};

  explicit Recipe(Random& random) : random_(random), model_(random) {
    model_.copy_to(network);
    for (Playout& board : boards_) board = deal(random);
  }

  /// A million positions, each seen once, so the losses are those of the first and last tenths.
  training::Losses train(training::Round round) {
    const double first = play(100, round.rate_scale());
    play(800, round.rate_scale());
    return {first, play(100, round.rate_scale())};
  }

 private:
  /// Returns the mean loss. Targets come from `network`, which is refreshed after each ply.
  double play(int plies, float rate_scale) {
    double loss = 0;
    for (int ply = 0; ply < plies; ++ply) {
      for (Playout& board : boards_) loss += step(model_, evaluator_, board, rate_scale, random_);
      model_.copy_to(network);
    }
    return loss / static_cast<double>(plies * boards_.size());
  }

  Random& random_;
  Model model_;
  Evaluator evaluator_{network};
  std::array<Playout, 1000> boards_;
};

}  // namespace
}  // namespace gamesolve::kalah

int main(int argc, char** argv) {
  return gamesolve::training::run<gamesolve::kalah::Recipe>(argc, argv, 60);
}
