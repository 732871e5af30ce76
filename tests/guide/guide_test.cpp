#include <doctest/doctest.h>

#include "gamesolve/games/dots/dots.hpp"
#include "gamesolve/games/hex/hex.hpp"
#include "gamesolve/games/kalah/kalah.hpp"
#include "gamesolve/search/tables.hpp"
#include "gamesolve/search/training.hpp"
#include "tables/memory_store.hpp"

using namespace gamesolve;
using test::MemoryStore;

namespace {

Position hex_board(const char* size) {
  return *hex::game().start({{"size", {size}}});
}

Position dots_board(const char* size) {
  return *dots::game().start({{"size", {size}}});
}

Solution solved(const Position& position, const SolverOptions& options, bool weak = false) {
  return *Solver(options).solve(position, {.weak = weak, .best_line = false});
}

SolverOptions trained(const Position& position, std::uint64_t nodes) {
  const SolverOptions options{.threads = 1, .tables = std::make_shared<MemoryStore>()};
  REQUIRE(train(position, options, {.max_nodes = nodes}));
  return options;
}

std::vector<std::byte>& file_of(const SolverOptions& options) {
  return dynamic_cast<MemoryStore&>(*options.tables).files.begin()->second;
}

int value_of(const Position& position, const SolverOptions& options) {
  return Solver(options).estimate(position, {.depth = 1})->front().value;
}

}  // namespace

TEST_CASE("a long solve learns its order, repeats to the node, and keeps its answer") {
  const Position position = hex_board("5x4");
  const Solution first = solved(position, {.threads = 1}, true);
  // The listed order takes over twelve million.
  CHECK(first.nodes < 4'000'000);
  CHECK(first.outcome == Outcome::win);
  CHECK(solved(position, {.threads = 1}, true).nodes == first.nodes);
  CHECK(solved(position, {.threads = 3}, true).outcome == Outcome::win);
}

TEST_CASE("learning keeps to a limit on nodes") {
  for (const std::uint64_t most : {60'010, 61'000, 65'000, 150'000}) {
    const Solution cut = *Solver({.threads = 1}).solve(hex_board("6x6"), {.max_nodes = most});
    CHECK(cut.nodes >= most);
    CHECK(cut.nodes < most + 600);
  }
}

TEST_CASE("a kept guide changes a solve's speed and not its score") {
  const Position position = dots_board("3x3");
  SolverOptions options = trained(position, 300'000);
  const Solution guided = solved(position, options);
  options.use_stored = false;
  const Solution plain = solved(position, options);
  CHECK(guided.score == -3);
  CHECK(plain.score == -3);
  CHECK(guided.nodes < plain.nodes);
  CHECK(plain.nodes == solved(position, {.threads = 1}).nodes);
}

TEST_CASE("a trained evaluation beats playouts") {
  const Position start = hex_board("5x5");
  std::array solvers = {Solver(trained(start, 400'000)), Solver({.threads = 1})};
  int wins = 0;
  for (const std::string& opening : start.legal_moves()) {
    for (const Player ours : {Player::first, Player::second}) {
      Position position = start.play(opening)->position;
      while (!position.ending()) {
        Solver& solver = solvers[position.turn() == ours ? 0 : 1];
        position = position.play(solver.estimate(position, {.depth = 1})->front().move)->position;
      }
      wins += position.turn() == ours ? 0 : 1;
    }
  }
  CHECK(wins >= 35);
}

TEST_CASE("a guide serves only its own rules, and only whole") {
  const Position position = hex_board("4x4");
  const SolverOptions options = trained(position, 60'000);
  const int by_playouts = value_of(position, {.threads = 1});
  REQUIRE(value_of(position, options) != by_playouts);
  CHECK(stored_tables(*options.tables)->empty());
  CHECK(value_of(hex_board("4x5"), options) == value_of(hex_board("4x5"), {.threads = 1}));

  const std::vector<std::byte> whole = file_of(options);
  for (const std::size_t place : {0UL, 8UL, 12UL, 16UL, 30UL, whole.size() - 1}) {
    file_of(options) = whole;
    file_of(options)[place] ^= std::byte{2};
    CHECK(value_of(position, options) == by_playouts);
  }
  file_of(options).assign(whole.begin(), whole.end() - 1);
  CHECK(value_of(position, options) == by_playouts);
}

TEST_CASE("training goes on from the kept guide, unless that is to be ignored") {
  const Position position = hex_board("4x4");
  SolverOptions options = trained(position, 3000);
  const Training more = *train(position, options, {.max_nodes = 3000});
  CHECK(more.resumed);
  CHECK(*more.order_positions + *more.evaluation_positions >= 6000);
  CHECK(!more.gives_estimates);
  options.use_stored = false;
  const Training anew = *train(position, options, {.max_nodes = 3000});
  CHECK(!anew.resumed);
  CHECK(*anew.order_positions + *anew.evaluation_positions < 3100);
  // A guide that a release kept must still be found.
  CHECK(anew.name == "guide3442835940361749115");
}

TEST_CASE("training says why it cannot be done") {
  const auto store = std::make_shared<MemoryStore>();
  const auto reason = [&](const Position& position, const Query& query) {
    return train(position, {.tables = store}, query).error().message;
  };
  CHECK(reason(hex_board("4x4"), {}).find("limit") != std::string::npos);
  CHECK(reason(*kalah::game().start(), {.max_nodes = 9}).find("nothing to") != std::string::npos);
  store->read_only = true;
  CHECK(reason(hex_board("4x4"), {.max_nodes = 9}) == "read only");
}
