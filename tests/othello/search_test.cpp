#include <doctest/doctest.h>

#include <algorithm>
#include <string>

#include "boards.hpp"
#include "gamesolve/formats/gamesolve.hpp"
#include "gamesolve/formats/notations/othello.hpp"
#include "gamesolve/games/othello/hints.hpp"
#include "gamesolve/games/othello/othello.hpp"
#include "gamesolve/search/depth_limited.hpp"
#include "support/minimax.hpp"
#include "support/shared_data.hpp"

using namespace gamesolve;
using namespace gamesolve::othello;
using namespace gamesolve::test;

namespace {

Position start_of(const std::string& size) {
  return read_position("othello", "start", {{"size", {size}}})->position;
}

/// Plain minimax to a depth, as the depth-limited search should find it when it is not selective.
int look_ahead(const HintedRules& rules, const Rules::State& state, int depth) {
  if (const auto over = rules.result(state)) return *over * evaluation_scale;
  if (depth == 0) return rules.evaluate(state);
  int best = -max_score;
  for (const Rules::Move move : rules.legal_moves(state)) {
    best = std::max(best, -look_ahead(rules, rules.play(state, move), depth - 1));
  }
  return best;
}

Rules::State after_random_play(const Rules& rules, int plies, Random& random) {
  Rules::State state = rules.start();
  for (int ply = 0; ply < plies; ++ply) {
    const Rules::Moves moves = rules.legal_moves(state);
    state = rules.play(state, moves[random.below(moves.size())]);
    if (rules.result(state)) return after_random_play(rules, plies, random);
  }
  return state;
}

}  // namespace

TEST_CASE("the 4x4 start is lost by 10, and its positions agree with minimax") {
  Solver solver({.threads = 1});
  Minimax minimax;
  CHECK(solver.solve(start_of("4x4"))->score == -10);
  Random random(3);
  for (int round = 0; round < 400; ++round) {
    check_solve(solver, minimax, after_random_moves(start_of("4x4"), round % 14, random),
                {.all = true});
  }
}

TEST_CASE("late positions agree with minimax") {
  Random random(4);
  for (const auto& [size, plies] : {std::pair{"6x6", 22}, std::pair{"8x8", 51}}) {
    Solver solver({.threads = 1});
    Minimax minimax;
    for (int round = 0; round < 6; ++round) {
      check_solve(solver, minimax, after_random_moves(start_of(size), plies, random),
                  {.all = true});
    }
  }
}

TEST_CASE("searches that only order moves change no score") {
  // Without a margin and at full depth, the depth-limited search is a second solver.
  Random random(5);
  const HintedRules rules{Rules()};
  for (int round = 0; round < 6; ++round) {
    const Rules::State state = after_random_play(rules, 44, random);
    detail::EstimateTable table(1 << 20);
    const int value = detail::DepthLimited(rules, table).value(state, 60);
    const Position position = game().open(rules.write(state))->position;
    Solver solver({.memory = std::size_t{1} << (round < 2 ? 17 : 24), .threads = 1 + round % 2});
    CHECK(*solver.solve(position)->score * evaluation_scale == value);
  }
}

TEST_CASE("the depth-limited search finds what plain minimax does at the same depth") {
  Random random(6);
  const HintedRules rules{Rules()};
  for (int round = 0; round < 40; ++round) {
    const Rules::State state = after_random_play(rules, 5 + round, random);
    const int depth = 1 + round % 4;
    const int expected = look_ahead(rules, state, depth);
    detail::EstimateTable table(1 << 16);
    detail::DepthLimited search(rules, table);
    CHECK(search.value(state, depth, expected, expected + 1) <= expected);
    CHECK(search.value(state, depth, expected - 1, expected) >= expected);
    CHECK(search.aspiration_search(state, depth, 0, 100) == expected);
  }
}

TEST_CASE("a selective search is smaller, and stops when told") {
  Random random(7);
  const HintedRules rules{Rules()};
  const Rules::State state = after_random_play(rules, 30, random);
  const auto nodes = [&](int depth, std::optional<int> margin, const std::function<bool()>& stop) {
    detail::EstimateTable table(1 << 20);
    detail::DepthLimited search(rules, table, {.probcut_margin = margin, .stop = &stop});
    search.value(state, depth);
    return search.nodes();
  };
  CHECK(nodes(7, 4 * evaluation_scale, [] { return false; }) * 2 <
        nodes(7, {}, [] { return false; }));
  CHECK(nodes(30, {}, [asked = 0]() mutable { return ++asked > 2; }) < 20000);
}

TEST_CASE("the trained evaluation is symmetric and predicts scores") {
  Random random(8);
  const HintedRules rules{Rules()};
  detail::EstimateTable table(1 << 20);
  int error = 0;
  for (int round = 0; round < 100; ++round) {
    const Rules::State state = after_random_play(rules, 50, random);
    error += std::abs(rules.evaluate(state) - detail::DepthLimited(rules, table).value(state, 60));
    Board image{0, 0};
    for (int square = 0; square < 64; ++square) {
      image.mine |= (state.board.mine >> square & 1) << image_of(square, round % 8);
      image.theirs |= (state.board.theirs >> square & 1) << image_of(square, round % 8);
    }
    CHECK(rules.evaluate(rules.state_of(image, state.turn)) == rules.evaluate(state));
  }
  CHECK(error / 100 < 8 * evaluation_scale);
}

TEST_CASE("the trained forecasts tell which targets are reached, and which proofs are large") {
  Random random(9);
  const HintedRules rules{Rules()};
  detail::EstimateTable table(1 << 20);
  int right = 0;
  for (int round = 0; round < 100; ++round) {
    const Rules::State state = after_random_play(rules, 49, random);
    const int score = detail::DepthLimited(rules, table).value(state, 60) / evaluation_scale;
    const int line = score + (round % 2 == 0 ? 15 : -15);
    const Forecast forecast = rules.appraise(state).forecast(static_cast<float>(line));
    right += (forecast.log_odds > 0) == (score > line);
  }
  CHECK(right > 85);
  const auto work_after = [&](int plies) {
    const Appraisal appraisal = rules.appraise(after_random_play(rules, plies, random));
    return appraisal.forecast(appraisal.value()).work();
  };
  CHECK(work_after(40) > work_after(48) + 4);
}

TEST_CASE("the features of empty squares are those that counting finds") {
  Random random(10);
  for (int round = 0; round < 200; ++round) {
    std::array<Squares, 8> sets;
    for (Squares& set : sets) set = random.next() & random.next();
    const Planes planes(sets);
    int wrong = 0;
    for (int square = 0; square < 64; ++square) {
      wrong += planes.at(square) != planes.portable_at(square);
      wrong += (planes.at(square) >> round % 8 & 1) != count(sets[round % 8] & only(square));
      wrong += ((around_two(sets[0]) & only(square)) != 0) !=
               (count(around(only(square)) & sets[0]) >= 2);
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("the French federation's problems 1 to 19" * NeedsSharedData()) {
  Solver solver({.threads = 1});
  for (const std::string& line : shared_lines("othello/fforum-1-19.obf")) {
    const Claim claim = *notation().read_label(notation().split_label(line)->label);
    const Solution solution = *solver.solve(read_position("othello", line)->position);
    CHECK(solution.score == claim.score);
    CHECK(std::ranges::count(claim.best_moves, *solution.best_move) == 1);
  }
}
