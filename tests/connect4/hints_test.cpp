#include <doctest/doctest.h>

#include <cstdlib>
#include <vector>

#include "gamesolve/core/random.hpp"
#include "gamesolve/games/connect4/standard_hints.hpp"

using namespace gamesolve;
using namespace gamesolve::connect4;

namespace {

/// Values every position of a small board by plain minimax, and holds each hint to those values.
class Audit {
 public:
  explicit Audit(Size size)
      : rules_(size),
        values_(std::size_t{1} << size.columns * (size.rows + 1), unseen),
        shared_values_(values_) {}

  Score value(const Stones<std::uint64_t>& state) {
    std::int8_t& known = values_[rules_.key(state)];
    if (known != unseen) return known;
    ++positions;
    if (const auto result = rules_.result(state)) return known = static_cast<std::int8_t>(*result);
    Score best = -max_score;
    for (const auto move : rules_.legal_moves(state)) best = std::max(best, value(state, move));
    audit(state, best);
    return known = static_cast<std::int8_t>(best);
  }

  long positions = 0;
  long follow_up_proofs = 0;
  long waiting_proofs = 0;
  long false_bounds = 0;
  long false_verdicts = 0;
  long false_likenesses = 0;

 private:
  using Game = HintedRules<AnyShape<50>>;
  static constexpr std::int8_t unseen = 127;

  Score value(const Game::State& state, Game::Move move) {
    return -value(rules_.play(state, move));
  }

  void audit(const Game::State& state, Score truth) {
    std::int8_t& shared = shared_values_[rules_.table_key(state)];
    false_likenesses += shared != unseen && shared != truth;
    shared = static_cast<std::int8_t>(truth);

    const Bounds range = rules_.score_range(state);
    false_bounds += truth < range.lower || truth > range.upper;
    if (((state.threats | state.perils) & rules_.board().playable(state.filled)) == 0) {
      for (Score target = truth - 2; target <= truth + 2; ++target) {
        const Score ceiling = FollowUp(rules_).ceiling(state, target);
        follow_up_proofs += ceiling < target;
        false_bounds += ceiling < target && ceiling < truth;
        if (target <= 0 || target >= range.upper) continue;
        const Score waited = Waiting(rules_, state, target).ceiling();
        waiting_proofs += waited < target;
        false_bounds += waited < target && waited < truth;
      }
    }
    for (const Score target : {truth, truth + 1}) false_verdicts += !expands_truly(state, target);
  }

  bool expands_truly(const Game::State& state, Score target) {
    Game::Nodes children;
    const auto verdict = rules_.expand(state, target, children);
    if (verdict.score >= target) return value(state, verdict.move) >= verdict.score;
    unsigned listed = 0;
    for (const auto& child : children) {
      listed |= 1U << child.move;
      if (rules_.result(child.state)) return false;
      if (child.step.back(value(child.state)) != value(state, child.move)) return false;
    }
    return std::ranges::all_of(rules_.legal_moves(state), [&](Game::Move move) {
      return (listed >> move & 1) != 0 || value(state, move) <= verdict.score;
    });
  }

  Game rules_;
  std::vector<std::int8_t> values_;
  std::vector<std::int8_t> shared_values_;
};

void audit_board(Size size, long positions) {
  INFO(to_string(size));
  Audit audit(size);
  audit.value({});
  CHECK(audit.positions == positions);
  CHECK(audit.follow_up_proofs > 0);
  CHECK(audit.waiting_proofs > 0);
  CHECK(audit.false_bounds == 0);
  CHECK(audit.false_verdicts == 0);
  CHECK(audit.false_likenesses == 0);
}

std::vector<Stones<std::uint64_t>> random_states(int count) {
  const StandardRules rules;
  Random random(1);
  std::vector<Stones<std::uint64_t>> states;
  for (auto state = rules.start(); std::ssize(states) < count;) {
    states.push_back(state);
    const auto moves = rules.legal_moves(state);
    state = rules.play(state, moves[random.below(moves.size())]);
    if (rules.result(state)) state = rules.start();
  }
  return states;
}

}  // namespace

TEST_CASE("every hint holds in every position of small boards") {
  audit_board({4, 4}, 161029);
  audit_board({5, 3}, 158911);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  audit_board({4, 5}, 1706255);
  audit_board({5, 4}, 3945711);
#endif
}

// Takes minutes and 2 GiB: run test_connect4 with --no-skip.
TEST_CASE("every hint holds in every position of 5x5" * doctest::skip()) {
  audit_board({5, 5}, 69763700);
}

TEST_CASE("vector code agrees with its portable twin") {
  const Board<StandardShape> narrow(Size{7, 6});
  const Board<AnyShape<128>> wide(Size{7, 6});
  Random random(2);
  for (const auto& state : random_states(2000)) {
    const std::uint64_t empty = narrow.layout.cells ^ state.filled;
    CHECK(narrow.completions(state.mover) ==
          static_cast<std::uint64_t>(wide.completions(state.mover)));
    CHECK(narrow.threat_makers(state.mover, empty) ==
          static_cast<std::uint64_t>(wide.threat_makers(state.mover, empty)));
  }
  for (const auto& head : trained_network().heads) {
    Network::Layer active;
    for (auto& value : active) value = static_cast<std::int16_t>(random.below(1000));
    CHECK(head.sums(active) == head.portable_sums(active));
  }
}

TEST_CASE("a forecast does not depend on those before it") {
  const auto& net = trained_network();
  Forecaster running;
  for (const auto& state : random_states(300)) {
    CHECK(running(net, {state, 1}).log_odds == Forecaster()(net, {state, 1}).log_odds);
  }
}
