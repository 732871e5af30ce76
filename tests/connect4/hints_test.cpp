#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "gamesolve/core/random.hpp"
#include "gamesolve/games/connect4/hints.hpp"

using namespace gamesolve;
using namespace gamesolve::connect4;

namespace {

/// A value for each key: all of a small board's in an array, else those that are asked for.
template <class Bits>
class Values {
 public:
  static constexpr std::int8_t unseen = 127;

  explicit Values(int key_bits) : all_(key_bits <= 30 ? std::size_t{1} << key_bits : 0, unseen) {}

  std::int8_t& operator[](const auto& key) {
    const auto bits = std::bit_cast<Bits>(key);
    return all_.empty() ? some_.try_emplace(bits, unseen).first->second : all_[bits];
  }

 private:
  struct Hash {
    std::size_t operator()(Bits128 bits) const { return scramble(scramble(bits >> 64) ^ bits); }
  };
  std::vector<std::int8_t> all_;
  std::unordered_map<Bits, std::int8_t, Hash> some_;
};

/// Values every position that follows from one by plain minimax, and holds each hint to that.
template <class Shape>
class Audit {
 public:
  using Game = HintedRules<Shape>;
  using State = typename Game::State;
  using Move = typename Game::Move;

  explicit Audit(Size size)
      : rules_(size), values_(size.columns * (size.rows + 1)), shared_values_(values_) {}

  Score value(const State& state) {
    std::int8_t& known = values_[rules_.key(state)];
    if (known != values_.unseen) return known;
    ++positions;
    if (const auto result = rules_.result(state)) return known = static_cast<std::int8_t>(*result);
    Score best = -max_score;
    for (const auto move : rules_.legal_moves(state)) best = std::max(best, value(state, move));
    audit(state, best);
    return known = static_cast<std::int8_t>(best);
  }

  /// A random position with no four. So that a large board can be filled, the sides take no turns.
  State late_position(int empty, Random& random) const {
    const auto& board = rules_.board();
    std::vector<State> game{rules_.start()};
    while (game.back().count < board.area() - empty) {
      State state = game.back();
      const auto moves = rules_.legal_moves(state);
      const Move move = moves[random.below(moves.size())];
      const auto cell = board.playable(state.filled) & board.column(move);
      if ((state.threats & cell) != 0 || ((state.perils & cell) == 0 && random.below(2) == 0)) {
        state = {state.other(), state.filled, state.perils, state.threats, state.count};
      }
      if ((state.threats & cell) == 0) {
        game.push_back(rules_.play(state, move));
      } else {
        game.resize(std::max<int>(std::ssize(game) - 1 - random.below(1 << random.below(7)), 1));
      }
    }
    return game.back();
  }

  void check() const {
    CHECK(follow_up_proofs_ > 0);
    CHECK(waiting_proofs_ > 0);
    CHECK(false_bounds_ == 0);
    CHECK(false_verdicts_ == 0);
    CHECK(false_likenesses_ == 0);
  }

  long positions = 0;

 private:
  Score value(const State& state, Move move) { return -value(rules_.play(state, move)); }

  void audit(const State& state, Score truth) {
    std::int8_t& shared = shared_values_[rules_.table_key(state)];
    false_likenesses_ += shared != values_.unseen && shared != truth;
    shared = static_cast<std::int8_t>(truth);

    const Bounds range = rules_.score_range(state);
    false_bounds_ += truth < range.lower || truth > range.upper;
    if (((state.threats | state.perils) & rules_.board().playable(state.filled)) == 0) {
      for (Score target = truth - 2; target <= truth + 2; ++target) {
        const Score ceiling = FollowUp(rules_.board(), state, target).ceiling();
        follow_up_proofs_ += ceiling < target;
        false_bounds_ += ceiling < target && ceiling < truth;
        if (target <= 0 || target >= range.upper) continue;
        const Score waited = Waiting(rules_, state, target).ceiling();
        waiting_proofs_ += waited < target;
        false_bounds_ += waited < target && waited < truth;
      }
    }
    for (const Score target : {truth, truth + 1}) false_verdicts_ += !expands_truly(state, target);
  }

  bool expands_truly(const State& state, Score target) {
    typename Game::Nodes children;
    const auto verdict = rules_.expand(state, target, children);
    if (verdict.score >= target) return value(state, verdict.move) >= verdict.score;
    Score most = verdict.score;
    for (const auto& child : children) {
      if (rules_.result(child.state)) return false;
      if (child.step.back(value(child.state)) != value(state, child.move)) return false;
      most = std::max(most, value(state, child.move));
    }
    return std::ranges::all_of(rules_.legal_moves(state),
                               [&](Move move) { return value(state, move) <= most; });
  }

  Game rules_;
  Values<typename Game::Bits> values_;
  Values<typename Game::Bits> shared_values_;
  long follow_up_proofs_ = 0;
  long waiting_proofs_ = 0;
  long false_bounds_ = 0;
  long false_verdicts_ = 0;
  long false_likenesses_ = 0;
};

void audit_board(Size size, long positions) {
  INFO(to_string(size));
  Audit<AnyShape<50>> audit(size);
  audit.value({});
  CHECK(audit.positions == positions);
  audit.check();
}

template <class Shape>
void audit_endings(Size size, long positions, int most_empty) {
  INFO(to_string(size));
  Random random(size.cells());
  Audit<Shape> audit(size);
  while (audit.positions < positions) {
    audit.value(audit.late_position(most_empty - random.below(4), random));
  }
  audit.check();
}

void audit_many_sizes(long positions, int most_empty) {
  audit_endings<StandardShape>({7, 6}, 4 * positions, most_empty);
  for (const Size size : std::vector<Size>{{6, 6},
                                           {7, 5},
                                           {8, 5},
                                           {9, 4},
                                           {6, 7},
                                           {8, 6},
                                           {7, 7},
                                           {8, 7},
                                           {5, 9},
                                           {4, 15},
                                           {12, 4}}) {
    audit_endings<AnyShape<64>>(size, positions, most_empty);
  }
  for (const Size size : std::vector<Size>{{9, 7}, {8, 8}, {13, 4}, {5, 13}}) {
    audit_endings<AnyShape<128>>(size, positions, most_empty);
  }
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

TEST_CASE("every hint holds in the endings of many sizes") {
  audit_many_sizes(100'000, 14);
}

// Takes minutes.
TEST_CASE("every hint holds in longer endings" * doctest::skip()) {
  audit_many_sizes(5'000'000, 18);
}

TEST_CASE("a column is found by any of its cells") {
  for (int rows = 4; rows <= 31; ++rows) {
    const Board<AnyShape<128>> board(Size{128 / (rows + 1), rows});
    for (int bit = 0; bit < board.columns() * (rows + 1); ++bit) {
      CHECK(board.column_of(Bits128{1} << bit) == bit / (rows + 1));
    }
  }
}
