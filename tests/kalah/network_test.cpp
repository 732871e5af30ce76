#include "gamesolve/games/kalah/network.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "gamesolve/core/random.hpp"
#include "gamesolve/games/kalah/tablebase.hpp"

using namespace gamesolve;
using namespace gamesolve::kalah;

namespace {

SmallRow scattered(int pits, int stones, Random& random) {
  SmallRow row;
  for (; stones > 0; --stones) row = row + SmallRow::only(random.below(pits), 1);
  return row;
}

/// As best_captures() writes it, by playing each move that makes no more than one lap.
int best_capture(int pits, SmallRow own, SmallRow other) {
  const Rules<SmallRow> rules({.pits = pits, .capture = Capture::empty});
  int best = 0;
  for (const int pit : rules.legal_moves({own, other})) {
    const int laps = (pit + own[pit]) / (2 * pits + 1);
    const int last = (pit + own[pit]) % (2 * pits + 1);
    if (laps > 1 || last >= pits || own[last] > 0) continue;
    const int stones = rules.sow(own, other, pit).banked - laps;
    if (stones > 0) best = std::max(best, std::min(stones, seen_captures - 1) * max_pits + last);
  }
  return best;
}

}  // namespace

TEST_CASE("the captures that the network sees are those that the rules make") {
  Random random(1);
  int wrong = 0;
  int captures = 0;
  for (int round = 0; round < 4000; ++round) {
    const int pits = 1 + round % max_pits;
    const SmallRow own = scattered(pits, random.below(2 * pits + 1), random);
    const SmallRow other = scattered(pits, random.below(2 * pits + 1), random);
    const std::array expected{best_capture(pits, own, other), best_capture(pits, other, own)};
    wrong += best_captures(pits, own, other) != expected;
    captures += expected[0] > 0;
  }
  CHECK(wrong == 0);
  CHECK(captures > 1000);
}

TEST_CASE("the trained network predicts margins, and which proofs are large") {
  Random random(2);
  const Variant variant;
  EndgameTable table(variant, 1 << 23);
  table.grow(13, 1 << 23, [] { return false; });
  float error = 0;
  int right = 0;
  for (int round = 0; round < 200; ++round) {
    const SmallRow own = scattered(6, 7, random);
    const SmallRow other = scattered(6, 6, random);
    const Appraisal appraisal(trained_network(), variant, own, other);
    const auto margin = +*table.find(own, other);
    error += std::abs(appraisal.value() - static_cast<float>(margin));
    const int target = margin + (round % 2 == 0 ? 6 : -4);
    right += (appraisal.forecast(target, 5).log_odds > 0) == (margin >= target);
  }
  CHECK(error / 200 < 1.5F);
  CHECK(right > 190);

  const auto work = [&](int stones, int solved_stones) {
    const Appraisal board(trained_network(), variant, scattered(6, stones / 2, random),
                          scattered(6, stones / 2, random));
    return board.forecast(static_cast<int>(board.value()), solved_stones).work();
  };
  CHECK(work(44, 21) > work(24, 21) + 3);
  CHECK(work(24, 8) > work(24, 21) + 2);
}
