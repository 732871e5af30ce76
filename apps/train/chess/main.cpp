// Trains the model that steers the mate search, on the solver's own searches of random problems.
// See docs/training.md.

#include <algorithm>
#include <array>
#include <unordered_map>
#include <vector>

#include "../command.hpp"
#include "gamesolve/games/chess/hints.hpp"
#include "gamesolve/search/dfpn.hpp"
#include "model.hpp"
#include "problems.hpp"

namespace gamesolve::chess::train {
namespace {

/// How many nodes a search spent under each position that it visited.
class Ledger {
 public:
  struct Account {
    Board board;
    Score target;
    std::uint64_t nodes = 0;
  };

  /// A visit ends those before it that had no more plies left.
  void visit(const Board& board, Score target) {
    while (!path_.empty() && plies(accounts[path_.back()].target) <= plies(target))
      path_.pop_back();
    std::uint64_t hash = target;
    for (const std::uint64_t word : key_of(board)) hash = scramble(hash ^ word);
    const auto [found, is_new] = index_.emplace(hash, accounts.size());
    if (is_new) accounts.push_back({board, target});
    path_.push_back(found->second);
    for (const std::size_t above : path_) ++accounts[above].nodes;
  }

  std::vector<Account> accounts;

 private:
  static int plies(Score target) { return plies_of(target > 0 ? target : target - 1); }

  std::unordered_map<std::uint64_t, std::size_t> index_;
  std::vector<std::size_t> path_;
};

/// The search's hints with the model in training, and some noise so that it tries other moves too.
struct ExploringHints : Hints {
  const CostModel* model;
  Ledger* ledger;
  Random* random;

  Verdict<Move> expand(const Board& board, Score target, Nodes& children) const {
    ledger->visit(board, target);
    return Hints::expand(board, target, children);
  }
  ProofCost proof_cost(const Board& board, Score target) const {
    const ProofCost cost = model->cost(board, target);
    const float noise = random->below(64) == 0 ? 1.0F / 16 : 1.0F;
    return {cost.proof, cost.disproof * noise};
  }
};

class Recipe {
 public:
  CostModel network{};

  explicit Recipe(Random& random) : random_(random) {}

  /// Searches more problems, and then fits the samples of all rounds so far.
  training::Losses train(training::Round round) {
    constexpr std::array<std::uint64_t, 4> nodes = {100'000, 300'000, 1'000'000, 3'000'000};
    const std::uint64_t end = nodes_ + nodes[std::min(round.index, 3)];
    while (nodes_ < end) study_family();
    const auto epoch = [&](float rate_scale) {
      return training::fit(
          model_.trainer, samples_.size(), {.first_scale = rate_scale}, random_,
          [&](learning::Tape& tape, std::size_t i) { model_.forward(tape, samples_[i]); });
    };
    const training::Losses losses{epoch(1).before, epoch(0.5F).after};
    model_.quantize(network);
    return losses;
  }

 private:
  struct Problem {
    Board board;
    int moves;
  };

  /// Random positions are mostly hopeless or easy, so those with a mate are made harder in steps.
  void study_family() {
    Problem problem{scatter_.next(), 4 + random_.below(random_.below(4) == 0 ? 16 : 6)};
    if (!shorten(problem, 200)) return;
    for (int step = 0; step < 8 && problem.moves <= 9; ++step) {
      Problem next{scatter_.harder(problem.board), problem.moves + 1 + random_.below(2)};
      if (shorten(next, 1000)) problem = next;
    }
  }

  /// Asks for ever shorter mates, since a problem is hardest at its true length. False if there
  /// was none.
  bool shorten(Problem& problem, std::uint64_t budget) {
    bool solved = false;
    for (int moves = problem.moves; moves >= 3; moves = problem.moves - 1 - problem.moves / 10) {
      const std::optional<Score> bound = search(problem.board, win_in(2 * moves - 1), budget);
      if (!bound || *bound < win_in(2 * moves - 1)) break;
      problem.moves = moves_to_mate(*bound);
      solved = true;
    }
    return solved;
  }

  std::optional<Score> search(const Board& board, Score target, std::uint64_t budget) {
    Ledger ledger;
    const ExploringHints rules{{}, &network, &ledger, &random_};
    detail::Dfpn<ExploringHints> proofs(rules, 1 << 20);
    const std::optional<Score> bound = proofs.test(board, target, budget, nodes_, {});
    for (const Ledger::Account& account : ledger.accounts) {
      const int horizon = horizon_of(moves_to_mate(account.target));
      if (horizon == 0 && random_.below(2) == 0) continue;  // by far the commonest
      const bool attacks = account.target > 0;
      const Bounds known = proofs.probe(account.board);
      const bool reached = known.lower >= account.target;
      const bool missed = known.upper < account.target;
      samples_.push_back({features_of(account.board, attacks, horizon),
                          static_cast<std::uint8_t>(horizon),
                          attacks,
                          {attacks ? reached : missed, attacks ? missed : reached},
                          static_cast<float>(account.nodes)});
    }
    return bound;
  }

  Random& random_;
  Scatter scatter_{random_};
  Model model_{random_};
  std::vector<Sample> samples_;
  std::uint64_t nodes_ = 0;
};

}  // namespace
}  // namespace gamesolve::chess::train

int main(int argc, char** argv) {
  return gamesolve::training::run<gamesolve::chess::train::Recipe>(argc, argv, 4);
}
