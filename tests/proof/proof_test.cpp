// Proofs and reviews of random graph games, against plain minimax.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "gamesolve/analysis/proof/checker.hpp"
#include "gamesolve/analysis/proof/prover.hpp"
#include "gamesolve/analysis/review.hpp"
#include "search/graph_game.hpp"
#include "support/minimax.hpp"

namespace gamesolve::test {
namespace {

using detail::Judgement;
using detail::Proof;

const SolverOptions small_solver{.memory = 1 << 20, .threads = 1, .use_stored = false};

/// With extra turns and transpositions: by outcome, by margin, and with cycles under a counter.
std::vector<Position> openings() {
  std::vector<Position> all;
  for (int seed = 0; seed < 120; ++seed) {
    all.push_back(GraphGame<Scoring::outcome, false>::opening(seed));
    all.push_back(GraphGame<Scoring::margin, false>::opening(seed));
    all.push_back(GraphGame<Scoring::outcome, true>::opening(seed, 60).with_plies_left(seed % 24));
  }
  return all;
}

Proof proof_of(const Position& position, Outcome outcome) {
  Solver solver(small_solver);
  return detail::prove(solver, position, outcome)->proof.value();
}

std::string hole_in(const Proof& proof) {
  return detail::check_proof(proof).value_or(detail::Hole{}).reason;
}

TEST_CASE("every outcome has a sound proof, which proves no other outcome") {
  std::set<std::pair<Outcome, bool>> seen;
  for (const Position& position : openings()) {
    CAPTURE(position.variant());
    const Outcome outcome = outcome_of(Minimax().value(position));
    const Proof proof = proof_of(position, outcome);
    CHECK(hole_in(proof) == "");
    seen.emplace(outcome, position.plies_left().has_value());
    for (const Outcome other : {Outcome::win, Outcome::tie, Outcome::loss}) {
      Proof forged = proof;
      forged.outcome = other;
      forged.strategies.clear();
      for (const Player side : forged.sides()) {
        const auto own = std::ranges::find(proof.strategies, side, &detail::Strategy::side);
        forged.strategies.push_back(
            {side, own == proof.strategies.end() ? proof.strategies[0].root : own->root});
      }
      CHECK(hole_in(forged).empty() == (other == outcome));
    }
  }
  CHECK(seen.size() == 6);
}

TEST_CASE("a proof that holds under another turn counter is true under it") {
  int refused = 0;
  for (const Position& position : openings()) {
    if (!position.plies_left()) continue;
    Minimax minimax;
    Proof proof = proof_of(position, outcome_of(minimax.value(position)));
    for (int plies = 0; plies < 26; ++plies) {
      proof.start = position.with_plies_left(plies);
      if (outcome_of(minimax.value(proof.start)) == proof.outcome) continue;
      CHECK(hole_in(proof) != "");
      ++refused;
    }
  }
  CHECK(refused > 100);
}

TEST_CASE("a proof stops at its limits") {
  const Position position = GraphGame<Scoring::margin, false>::opening(3);
  const Outcome outcome = outcome_of(Minimax().value(position));
  const std::size_t size = proof_of(position, outcome).nodes.size();
  const auto attempt = [&](const Query& limits, std::size_t most) {
    Solver solver(small_solver);
    return *detail::prove(solver, position, outcome, limits, most);
  };
  CHECK(attempt({}, size).proof.has_value());
  CHECK(attempt({}, size - 1).too_large);
  const std::atomic<bool> stop = true;
  CHECK(!attempt({.stop = &stop}, size).proof.has_value());
  CHECK(!attempt({.stop = &stop}, size).too_large);
}

Record random_game(const Position& position, Random& random) {
  Record record(position);
  while (!record.position.ending()) {
    const std::vector<std::string> moves = record.position.legal_moves();
    record = *record.after(moves[random.below(std::ssize(moves))]);
  }
  return record;
}

void check_move(const detail::ReviewedMove& played, Minimax& minimax, const Query& query) {
  const Score before = minimax.value(played.position);
  const Score after = minimax.value(*played.position.play(played.move));
  CHECK(std::clamp(before, played.before.value.lower, played.before.value.upper) == before);
  CHECK(std::clamp(after, played.after.value.lower, played.after.value.upper) == after);
  if (query.max_nodes && played.verdict == Judgement::unknown) return;
  const auto rank = [&](Score value) { return query.weak ? Score(outcome_of(value)) : value; };
  CHECK(played.verdict == (outcome_of(after) != outcome_of(before) ? Judgement::blunder
                           : rank(after) == rank(before)           ? Judgement::best
                                                                   : Judgement::inaccuracy));
  if (!played.best_move && query.max_nodes) return;
  const Score advised = minimax.value(*played.position.play(played.best_move.value()));
  CHECK((rank(advised) == rank(before) || (!played.before.exact && advised > after)));
  CHECK((query.max_nodes || (played.before.exact && played.after.exact)));
}

TEST_CASE("a review agrees with minimax, and under a limit claims only what is so") {
  Random random(1);
  std::set<Judgement> seen;
  for (const Position& position : openings()) {
    CAPTURE(position.variant());
    Minimax minimax;
    const Record record = random_game(position, random);
    for (const Query& query : {Query{}, Query{.weak = true}, Query{.max_nodes = 6}}) {
      Solver solver(small_solver);
      const detail::Review review = *detail::review_game(solver, record, query);
      CHECK(review.moves.size() == record.moves.size());
      for (const detail::ReviewedMove& played : review.moves) {
        check_move(played, minimax, query);
        seen.insert(played.verdict);
      }
    }
  }
  CHECK(seen.size() == 4);
}

TEST_CASE("a survey values every move") {
  for (const Position& position : openings()) {
    Solver solver(small_solver);
    Minimax minimax;
    const auto moves = *detail::survey_moves(solver, position, *solver.solve(position), {});
    CHECK(moves.size() == position.legal_moves().size());
    for (const MoveValuation& move : moves) {
      CHECK((move.value == Bounds::exactly(minimax.value(*position.play(move.move)))));
    }
  }
}

}  // namespace
}  // namespace gamesolve::test
