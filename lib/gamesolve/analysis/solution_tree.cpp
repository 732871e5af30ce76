#include "gamesolve/analysis/solution_tree.hpp"

#include <utility>

namespace gamesolve::detail {
namespace {

/// A longer counter is no problem's stipulation.
constexpr int longest_stipulation = 64;

class TreeBuilder {
 public:
  TreeBuilder(Solver& solver, const Query& query, Player winner)
      : solver_(solver), query_(query), limits_(query.limits()), winner_(winner) {}

  Result<SolutionTree> build(const Position& root, Score target) {
    tree_.is_lost = root.turn() != winner_;
    if (tree_.is_lost) tree_.variations = continuations(root);
    for (const Successor& next : tree_.is_lost ? std::vector<Successor>() : root.successors()) {
      const bool is_key = reaches(next, target);
      if (is_key) tree_.variations.push_back({next.move, winner_, continuations(next.position)});
      if (!is_key && tree_.is_whole) add_try(next, target);
    }
    if (error_) return *error_;
    return std::move(tree_);
  }

 private:
  /// Nothing, from the first limit or error on.
  std::optional<Solution> solve(const Position& position, Bounds window) {
    if (!tree_.is_whole) return std::nullopt;
    Result<Solution> solution = solver_.solve(
        position, {.best_line = false, .window = window, .warn = query_.warn}, limits_);
    if (!solution) error_ = solution.error();
    tree_.is_whole = solution && solution->exact;
    return tree_.is_whole ? std::optional(*std::move(solution)) : std::nullopt;
  }

  bool reaches(const Successor& next, Score target) {
    const Score asked = next.step.forward(target);
    const std::optional<Solution> later = solve(next.position, {asked - 1, asked});
    return later && next.step.back(later->value).lower >= target;
  }

  void add_try(const Successor& next, Score target) {
    Try failure{next.move, {}};
    for (const Successor& reply :
         next.step.same_side ? std::vector<Successor>() : next.position.successors()) {
      if (reaches(reply, next.step.forward(target))) failure.refutations.push_back(reply.move);
    }
    if (tree_.is_whole) tree_.tries.push_back(std::move(failure));
  }

  std::vector<Variation> continuations(const Position& position) {
    std::vector<Successor> moves;
    if (position.turn() != winner_) {
      moves = position.successors();
    } else if (const auto solution = solve(position, {}); solution && solution->best_move) {
      moves = {*position.play(*solution->best_move)};
    }
    std::vector<Variation> variations;
    for (const Successor& next : moves) {
      tree_.is_whole = tree_.is_whole && ++moves_ <= most_tree_moves;
      if (tree_.is_whole)
        variations.push_back({next.move, position.turn(), continuations(next.position)});
    }
    return variations;
  }

  Solver& solver_;
  const Query& query_;
  Limits limits_;
  Player winner_;
  SolutionTree tree_;
  std::size_t moves_ = 0;
  std::optional<Error> error_;
};

}  // namespace

Result<SolutionTree> solution_tree(Solver& solver, const Position& position,
                                   const Solution& solution, const Query& limits) {
  const bool any_win = position.scoring() == Scoring::margin || solution.outcome != Outcome::win ||
                       position.plies_left().value_or(max_score) <= longest_stipulation;
  return TreeBuilder(solver, limits, solution.winner.value_or(position.turn()))
      .build(position.as_root(), any_win ? 1 : solution.value.lower);
}

}  // namespace gamesolve::detail
