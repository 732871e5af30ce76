#include "gamesolve/games/othello/last_squares.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "boards.hpp"
#include "gamesolve/games/othello/late_search.hpp"

using namespace gamesolve;
using namespace gamesolve::othello;
using namespace gamesolve::test;

namespace {

/// Plain minimax, which also gathers every square that is ever turned over.
Score minimax(const Rules& rules, const Rules::State& state, Squares& turned) {
  if (const auto over = rules.result(state)) return *over;
  Score best = -max_score;
  for (const Rules::Move move : rules.legal_moves(state)) {
    const Rules::State next = rules.play(state, move);
    turned |= state.board.theirs & next.board.theirs;
    best = std::max(best, -minimax(rules, next, turned));
  }
  return best;
}

Score alpha_beta(const Rules& rules, const Rules::State& state, Score alpha, Score beta) {
  if (const auto over = rules.result(state)) return *over;
  for (const Rules::Move move : rules.legal_moves(state)) {
    if (alpha < beta)
      alpha = std::max(alpha, -alpha_beta(rules, rules.play(state, move), -beta, -alpha));
  }
  return alpha;
}

/// Every other one has few discs of one side, so that it has passes and early ends.
Rules::State ending(const Rules& rules, int empties, Random& random) {
  while (true) {
    Board board = random_board(rules.field(), empties, random);
    if (random.below(2) == 0) {
      const Squares turned = board.theirs & (random.next() | random.next() | random.next());
      board = {board.mine | turned, board.theirs ^ turned};
    }
    const auto state = rules.state_of(random.below(2) == 0 ? board : board.passed(), Player::first);
    if (!rules.result(state)) return state;
  }
}

}  // namespace

TEST_CASE("the last squares give true bounds, with the widest vector code and without") {
  Random random(2);
  int wrong_bounds = 0;
  const Owner shared;
  for (int round = 0; round < 3000; ++round) {
    const Rules rules(Field(4 + round % 3 * 2));
    Rules::State state = ending(rules, 1 + round / 3 % last_squares, random);
    const Score score = alpha_beta(rules, state, -max_score, max_score);
    for (const Score target : {score - 9, score - 1, score, score + 1, score + 2, score + 30}) {
      state.hopeless = random.below(2) == 0;
      std::uint64_t nodes = 0;
      for (const Score bound :
           {solve_last_squares(rules.field(), state, target, shared, nodes),
            solve_last_squares(rules.field(), state, target, Owner(), nodes),
            LateSearch<void>(rules.field(), Owner()).enter<last_squares>(state, target)}) {
        wrong_bounds +=
            score >= target ? bound < target || bound > score : bound >= target || bound < score;
      }
    }
  }
  CHECK(wrong_bounds == 0);
}

TEST_CASE("a solver finds its own recent bounds, and no other's") {
  Random random(3);
  const Rules rules;
  const Rules::State state = ending(rules, last_squares, random);
  const Score score = alpha_beta(rules, state, -max_score, max_score);
  const auto nodes_for = [&](const Owner& owner) {
    std::uint64_t nodes = 0;
    solve_last_squares(rules.field(), state, score, owner, nodes);
    return nodes;
  };
  const Owner owner;
  const std::uint64_t first = nodes_for(owner);
  CHECK(nodes_for(owner) < first);
  CHECK(nodes_for(Owner(owner)) == first);
}

TEST_CASE("no line of play turns a stable disc over") {
  Random random(4);
  int stable_discs = 0;
  Squares wrong = 0;
  for (int round = 0; round < 2400; ++round) {
    const Rules rules(Field(4 + round % 3 * 2));
    const Rules::State state = ending(rules, 1 + round / 3 % 8, random);
    Squares turned = 0;
    minimax(rules, state, turned);
    const Squares stable = Stability(rules.field(), state.board).among(state.board.theirs);
    wrong |= stable & (turned | ~state.board.theirs);
    stable_discs += count(stable);
  }
  CHECK(wrong == 0);
  CHECK(stable_discs > 10000);
}
