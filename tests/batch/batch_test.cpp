#include <doctest/doctest.h>

#include <set>

#include "gamesolve/analysis/generate.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"
#include "support/minimax.hpp"

namespace gamesolve::detail {
namespace {

const SolverOptions small{.memory = 4 << 20, .threads = 1};

Record record_of(const std::string& game, const Options& options,
                 const std::string& line = "start") {
  const auto saved = read_position_line(**standard_catalog().find(game), {line}, options);
  REQUIRE(saved);
  return *saved->record;
}

std::vector<Record> generated(const Record& origin, Recipe recipe, std::size_t count) {
  Generator generator(origin, recipe, 5, small);
  std::vector<Record> records;
  while (records.size() < count && !generator.is_exhausted()) {
    if (const std::optional<Record> record = *generator.attempt()) records.push_back(*record);
  }
  return records;
}

TEST_CASE("the generator finds every position of a small game once") {
  const auto records =
      generated(record_of("tictactoe", {}), {.least_plies = 1, .most_plies = 2}, 99);
  std::set<std::string> keys;
  for (const Record& record : records) keys.insert(record.position.key());
  CHECK(records.size() == 9 + 9 * 8);
  CHECK(keys.size() == records.size());
}

TEST_CASE("puzzles are won in the plies asked for, by one move") {
  for (const Record& origin :
       {record_of("tictactoe", {}), record_of("connect4", {{"size", {"5x4"}}})}) {
    test::Minimax minimax;
    const int least = origin.position.info().name == "connect4" ? 10 : 0;
    const auto records = generated(origin, {least, 15, 3, true}, 20);
    CHECK(records.size() == 20);
    for (const Record& record : records) {
      const Score value = minimax.value(record.position);
      CHECK(value > 0);
      CHECK(valuation_of(record.position, Bounds::exactly(value)).plies == 3);
      int winning = 0;
      for (const Successor& next : record.position.successors()) winning += minimax.value(next) > 0;
      CHECK(winning == 1);
    }
  }
}

}  // namespace
}  // namespace gamesolve::detail
