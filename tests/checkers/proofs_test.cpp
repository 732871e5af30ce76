// Searches without a horizon, against the endgame tables.
#include <doctest/doctest.h>

#include "gamesolve/games/checkers/checkers.hpp"
#include "gamesolve/games/checkers/geometry.hpp"
#include "gamesolve/games/checkers/network.hpp"
#include "gamesolve/games/checkers/rules.hpp"
#include "gamesolve/search/closed_set.hpp"

namespace gamesolve::checkers {
namespace {

Board scattered(int pieces, Random& random) {
  Board board;
  for (int placed = 0; placed < pieces;) {
    const Squares square = only(bit_of(1 + random.below(square_count))) & board.empty();
    if (square == 0) continue;
    (placed++ % 2 == 0 ? board.ours : board.theirs) |= square;
    if (random.below(2) == 0 || (square & (top_row | bottom_row)) != 0) board.kings |= square;
  }
  return board;
}

Position opened(const Board& board) {
  Setup setup = Rules::write(board);
  setup.turn = Token{"black"};
  return game().open(setup)->position;
}

TEST_CASE("closed sets without tables agree with the tables") {
  Random random(3);
  Solver with_tables({.threads = 1});
  const detail::Knowledge<Rules> nothing({}, 0, {});
  detail::DfpnTable<detail::Knowledge<Rules>::Address> table(64 << 20);
  int ties = 0;
  for (int round = 0; round < 40; ++round) {
    const Board board = scattered(2 + round % 2, random);
    if (Rules::result(board)) continue;
    const Score value = with_tables.solve(opened(board), {.best_line = false})->value.lower;
    ties += int{value == 0};
    for (const Score target : {0, 1}) {
      std::uint64_t nodes = 0;
      const auto verdict = detail::ClosedSet<Rules>(nothing, table, 64 << 20)
                               .search(board, target, 1 << 30, nodes, [] { return false; });
      CHECK((verdict.value().score >= target) == (value >= target));
    }
  }
  CHECK(ties > 5);
}

TEST_CASE("the network sees both colours alike, and knows a lead") {
  Random random(4);
  int ahead = 0;
  for (int round = 0; round < 100; ++round) {
    const Board board = scattered(7, random);
    const Board white{turned(board.ours), turned(board.theirs), turned(board.kings),
                      Player::second};
    const float odds = trained_network()(board)[1].log_odds;
    CHECK(trained_network()(white)[1].log_odds == odds);
    ahead += int{odds > trained_network()(seen_by(board, Player::second))[1].log_odds};
  }
  CHECK(ahead > 85);
}

}  // namespace
}  // namespace gamesolve::checkers
