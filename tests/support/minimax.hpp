#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "gamesolve/core/random.hpp"
#include "gamesolve/search/solver.hpp"

namespace gamesolve::test {

/// Plain memoized minimax on the rules alone: no window, no hint. Use one for each variant.
class Minimax {
 public:
  /// On the scale of Solution::value. A turn counter is obeyed, so keep it small.
  Score value(const Position& position);
  Score value(const Successor& next) { return next.step.back(value(next.position)); }

 private:
  std::unordered_map<std::string, Score> values_;
};

/// Every distinct position that can be reached from `start`, finished ones too.
std::vector<Position> all_positions(const Position& start);

/// The position after so many random moves, or the end of the game if that comes first.
Position after_random_moves(Position position, int plies, Random& random);

/// Checks a solve against minimax: the value, the best move, the best line, and under `query.all`
/// every move.
void check_solve(Solver& solver, Minimax& minimax, const Position& position,
                 const Query& query = {});

}  // namespace gamesolve::test
