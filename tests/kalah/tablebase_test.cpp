#include "gamesolve/games/kalah/tablebase.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

using namespace gamesolve;
using namespace gamesolve::kalah;

namespace {

bool never() {
  return false;
}

/// Calls `each` with every way to add up to `stones` to the pits from `pit` on, of both rows.
void for_each_board(int pits, int pit, int stones, std::array<SmallRow, 2> rows, const auto& each) {
  if (pit == 2 * pits) return each(rows[0], rows[1]);
  for (int here = 0; here <= stones; ++here) {
    for_each_board(pits, pit + 1, stones - here, rows, each);
    rows[pit / pits] = rows[pit / pits] + SmallRow::only(pit % pits, 1);
  }
}

/// The best of a board's moves, by the rules and the table's entries for what they lead to.
int best_move(const Rules<SmallRow>& rules, const EndgameTable& table, SmallRow own,
              SmallRow other) {
  const Rules<SmallRow>::State state{own, other};
  int best = rules.result(state).value_or(-max_score);
  if (rules.result(state)) return best;
  for (const auto pit : rules.legal_moves(state)) {
    const auto next = rules.play(state, pit);
    const int margin = next.own_store - next.other_store + *table.find(next.own, next.other);
    best = std::max(best, next.turn == state.turn ? margin : -margin);
  }
  return best;
}

}  // namespace

// No game of Kalah repeats, so a table in which each entry is that of its best move is minimax's.
TEST_CASE("the endgame table numbers boards without gaps, and each has its best move's value") {
  // Those with few pits have moves that go round the board, some of them several times.
  for (const auto& [pits, stones] : {std::pair{1, 63}, {2, 30}, {3, 18}, {4, 12}, {6, 8}, {8, 6}}) {
    for (const Capture capture : {Capture::standard, Capture::empty}) {
      const Variant variant{.pits = pits, .capture = capture};
      EndgameTable table(variant, 1 << 20);
      table.grow(stones, 1 << 20, never);
      REQUIRE(table.stones() == stones);
      const Numbering& numbering = Numbering::of(pits);
      std::vector<int> uses(numbering.boards_up_to(stones));
      int wrong = 0;
      for_each_board(pits, 0, stones, {}, [&](SmallRow own, SmallRow other) {
        ++uses.at(numbering.number(own, other));
        wrong += *table.find(own, other) != best_move(Rules<SmallRow>(variant), table, own, other);
      });
      CHECK(wrong == 0);
      CHECK(std::ranges::count(uses, 1) == std::ssize(uses));
    }
  }
}

TEST_CASE("the endgame table keeps to its limits and goes on after a stop") {
  constexpr int stones = 14;
  const std::size_t entries = Numbering::of(6).boards_up_to(stones);
  EndgameTable tight({}, entries);
  tight.grow(30, 1 << 30, never);
  CHECK(tight.stones() == stones - 1);

  EndgameTable whole({}, entries + entries / 10);
  whole.grow(30, 1000, never);
  CHECK(whole.stones() == 3);
  whole.grow(30, 1 << 30, never);
  REQUIRE(whole.stones() == stones);

  // The threads may differ from one call to the next.
  for (const auto& [first, later] : {std::pair{1, 1}, {3, 3}, {3, 1}, {1, 4}}) {
    EndgameTable stopped({}, 2 * entries);
    int calls = 0;
    for (; stopped.stones() < stones; ++calls)
      stopped.grow(
          stones, 1 << 30, [] { return true; }, calls % 3 == 0 ? first : later);
    CHECK(calls > 1);
    CHECK(std::equal(whole.values(), whole.values() + entries, stopped.values()));
  }
}
