#include "gamesolve/games/othello/last_squares.hpp"

#include "gamesolve/games/othello/late_search.hpp"
#include "gamesolve/games/othello/wide_search.hpp"

namespace gamesolve::othello {

Score solve_last_squares(const Field& field, const Rules::State& state, Score target,
                         const Owner& owner, std::uint64_t& nodes) {
  LateSearch<WideSearch> search(field, owner);
  const Score score = search.enter<last_squares>(state, target);
  nodes += search.nodes();
  return score;
}

}  // namespace gamesolve::othello
