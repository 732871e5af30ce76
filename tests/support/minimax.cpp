#include "support/minimax.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <unordered_set>

namespace gamesolve::test {
namespace {

std::string describe(const Position& position) {
  const Setup setup = position.setup();
  std::string text = position.variant() + ' ';
  for (const auto& row : setup.rows) {
    for (const Token& cell : row) text += cell.text + ' ';
    text += "/ ";
  }
  return text + setup.turn->text + ' ' + std::to_string(position.plies_left().value_or(-1));
}

/// What a query must get right: the value, or under `weak` its sign.
int asked(const Query& query, Score value) {
  return query.weak ? static_cast<int>(outcome_of(value)) : value;
}

void check_valuation(const Valuation& valuation, Score value, const Query& query) {
  CHECK(valuation.exact);
  CHECK(valuation.outcome == outcome_of(value));
  CHECK(asked(query, valuation.value.lower) == asked(query, value));
  CHECK(asked(query, valuation.value.upper) == asked(query, value));
  CHECK((valuation.value & Bounds::exactly(value)) == Bounds::exactly(value));
}

}  // namespace

Score Minimax::value(const Position& position) {
  if (const auto ending = position.ending()) return ending->value;
  std::string key = position.key();
  if (const auto plies_left = position.plies_left()) key += std::to_string(*plies_left);
  if (const auto found = values_.find(key); found != values_.end()) return found->second;
  Score best = -max_score;
  for (const Successor& next : position.successors()) best = std::max(best, value(next));
  return values_[key] = best;
}

std::vector<Position> all_positions(const Position& start) {
  std::vector<Position> positions{start};
  std::unordered_set<std::string> seen{start.key()};
  for (std::size_t i = 0; i < positions.size(); ++i) {
    for (Successor& next : positions[i].successors()) {
      if (seen.insert(next.position.key()).second) positions.push_back(std::move(next.position));
    }
  }
  return positions;
}

Position after_random_moves(Position position, int plies, Random& random) {
  for (; plies > 0 && !position.ending(); --plies) {
    const auto moves = position.legal_moves();
    position = *position.after(moves[random.below(static_cast<int>(moves.size()))]);
  }
  return position;
}

void check_solve(Solver& solver, Minimax& minimax, const Position& position, const Query& query) {
  INFO(describe(position));
  const auto solution = solver.solve(position, query);
  REQUIRE(solution);
  check_valuation(*solution, minimax.value(position), query);
  REQUIRE(solution->best_move.has_value() == !position.ending());
  if (position.ending()) return;

  for (const MoveValuation& move : solution->moves) {
    INFO(move.move);
    check_valuation(move, minimax.value(*position.play(move.move)), query);
  }
  if (query.all) CHECK(solution->moves.size() == position.legal_moves().size());

  Position now = position;
  for (const auto& move :
       query.best_line ? solution->best_line : std::vector{*solution->best_move}) {
    INFO(move);
    const auto next = now.play(move);
    REQUIRE(next);
    CHECK(asked(query, minimax.value(*next)) == asked(query, minimax.value(now)));
    now = next->position;
  }
  if (!query.best_line) return;
  // A drawn line stops early where play can cycle.
  CHECK((now.ending() || (now.plies_left() && solution->outcome == Outcome::tie)));
  CHECK(solution->best_line.front() == solution->best_move);
  if (solution->plies) CHECK(*solution->plies == std::ssize(solution->best_line));
}

}  // namespace gamesolve::test
