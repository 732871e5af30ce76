#include <doctest/doctest.h>

#include "chess/boards.hpp"
#include "gamesolve/search/solver.hpp"

using namespace gamesolve;
using namespace gamesolve::chess;
using namespace gamesolve::chess::test;

namespace {

/// Plain minimax up to the next zeroing move. No win of three pieces outlasts a fresh clock.
class UpToZeroing {
 public:
  Outcome outcome(const Board& board, int clock) {
    if (const auto over = Rules::result(board)) return outcome_of(*over);
    if (clock >= 100) return Outcome::tie;
    const auto known = known_.find({key_of(board), clock});
    if (known != known_.end()) return known->second;
    int best = -1;
    for (const Move move : legal_moves(board)) {
      const Board next = play(board, move);
      const Outcome later =
          Rules::is_zeroing(board, move) ? afresh(next) : outcome(next, clock + 1);
      best = std::max(best, -static_cast<int>(later));
      if (best > 0) break;
    }
    return known_[{key_of(board), clock}] = static_cast<Outcome>(best);
  }

 private:
  Outcome afresh(const Board& board) {
    const auto [known, is_new] = known_.try_emplace({key_of(board), 0});
    if (is_new)
      known->second =
          *solver_
               .solve(position_of(board).without_draw_rules(), {.weak = true, .best_line = false})
               ->outcome;
    return known->second;
  }

  Solver solver_{{.memory = 64 << 20, .threads = 1}};
  std::map<std::pair<Key, int>, Outcome> known_;
};

}  // namespace

TEST_CASE("with a pawn on the board, the clock decides as a plain search says") {
  Solver solver({.memory = 64 << 20, .threads = 1});
  UpToZeroing plain;
  std::map<Outcome, int> counts;
  for (const char* board : {"8/8/8/3k4/8/8/4P3/4K3", "8/8/8/8/8/k7/4P3/7K", "8/8/8/8/k7/8/4P3/K7",
                            "8/8/4k3/8/8/8/4P3/2K5", "5k2/8/8/8/8/8/4P3/K7"}) {
    for (int clock = 84; clock < 100; ++clock) {
      for (const char* turn : {" w", " b"}) {
        const std::string fen = board + std::string(turn) + " - - " + std::to_string(clock) + " 90";
        CAPTURE(fen);
        const Solution solution = *solver.solve(position_of(fen));
        CHECK(solution.outcome == plain.outcome(board_of(fen), clock));
        if (solution.outcome != Outcome::tie || solution.draw_rule) ++counts[*solution.outcome];
      }
    }
  }
  for (const Outcome outcome : {Outcome::win, Outcome::tie, Outcome::loss})
    CHECK(counts[outcome] > 0);
}
