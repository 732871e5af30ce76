#include <doctest/doctest.h>

#include "gamesolve/formats/games/pdn_fen.hpp"
#include "gamesolve/games/checkers/checkers.hpp"
#include "gamesolve/search/tables.hpp"
#include "tables/memory_store.hpp"

namespace gamesolve::test {
namespace {

using Store = std::shared_ptr<MemoryStore>;

Position position_of(const std::string& fen) {
  Setup setup;
  REQUIRE(checkers::read_fen({fen}, setup));
  return checkers::game().open(setup)->position;
}

/// Two kings against two, which no search proves to be a tie.
Position tie() {
  return position_of("B:WK28,K32:BK1,K5");
}

Store filled_store() {
  static const auto files = [] {
    const auto store = std::make_shared<MemoryStore>();
    REQUIRE(*build_tables(tie(), std::nullopt, {.threads = 1, .tables = store}));
    return store->files;
  }();
  auto store = std::make_shared<MemoryStore>();
  store->files = files;
  return store;
}

Solution solve_tie(const SolverOptions& options) {
  Solution solution = *Solver(options).solve(tie(), {.best_line = false});
  CHECK(solution.outcome == Outcome::tie);
  CHECK(solution.exact);
  return solution;
}

TEST_CASE("tables are built on first need, and a later answer reads little of them") {
  const auto store = std::make_shared<MemoryStore>();
  solve_tie({.threads = 2, .tables = store});
  CHECK((store->files == filled_store()->files));
  store->bytes_read = store->writes = 0;
  CHECK(solve_tie({.threads = 1, .tables = store}).nodes < 10);
  CHECK(store->writes == 0);
  CHECK(store->bytes_read < 40000);
}

TEST_CASE("a quick search builds nothing") {
  const auto store = std::make_shared<MemoryStore>();
  CHECK(Solver({.tables = store}).solve(position_of("B:W29:B13,21,1,2"))->plies == 3);
  CHECK(store->writes == 0);
}

TEST_CASE("a damaged table is rebuilt and never believed") {
  using Bytes = std::vector<std::byte>;
  const Store sound = filled_store();
  const std::vector<std::function<void(Bytes&)>> mishaps = {
      [](Bytes& file) { file.clear(); },
      [](Bytes& file) { file.pop_back(); },
      [](Bytes& file) { file.push_back({}); },
      [](Bytes& file) { file[12] ^= std::byte{1}; },
      [](Bytes& file) { std::fill(file.begin() + 72, file.end(), std::byte{0}); },
      [](Bytes& file) { std::fill(file.begin() + 1000, file.end(), std::byte{2}); },
      [](Bytes& file) { std::rotate(file.begin() + 1000, file.begin() + 5096, file.end()); },
      [&](Bytes& file) { file = sound->files.at("checkers-KKvK"); }};
  for (const auto& mishap : mishaps) {
    const Store store = filled_store();
    mishap(store->files.at("checkers-KKvKK"));
    solve_tie({.threads = 1, .tables = store});
    CHECK((store->files == sound->files));
  }
}

TEST_CASE("one wrong bit is found in a table that another is built from, and on request") {
  const Store store = filled_store();
  store->files.erase("checkers-KKvKK");
  store->files.at("checkers-KvKK").back() ^= std::byte{4};
  solve_tie({.threads = 1, .tables = store});
  CHECK((store->files == filled_store()->files));

  store->files.at("checkers-KKvKK").back() ^= std::byte{4};
  store->writes = 0;
  CHECK(*build_tables(tie(), std::nullopt, {.tables = store}));
  CHECK(store->writes == 1);
  CHECK((store->files == filled_store()->files));
}

TEST_CASE("a store that cannot be written only costs a search time") {
  const auto store = std::make_shared<MemoryStore>();
  store->read_only = true;
  solve_tie({.tables = store});
  CHECK(build_tables(tie(), 2, {.tables = store}).error().fault == Fault::system);
}

TEST_CASE("without stored answers the store is left alone") {
  const Store store = filled_store();
  solve_tie({.use_stored = false, .tables = store});
  CHECK(store->bytes_read + store->writes == 0);
}

TEST_CASE("the memory cap stops a build, but not a stored answer") {
  const auto store = std::make_shared<MemoryStore>();
  const auto built = build_tables(tie(), std::nullopt, {.memory = 400'000, .tables = store});
  REQUIRE_FALSE(built);
  CHECK(built.error().message.starts_with("building the table checkers-KKvKK takes"));
  solve_tie({.memory = 4096, .tables = filled_store()});
}

TEST_CASE("under a tight cap, stored tables make way") {
  const auto store = std::make_shared<MemoryStore>();
  CHECK(*build_tables(tie(), 3, {.memory = 190'000, .tables = store}));
  std::size_t total = 0;
  for (const auto& [name, bytes] : store->files) total += bytes.size();
  CHECK(total > 190'000);
}

TEST_CASE("a build that is stopped stores nothing") {
  const auto store = std::make_shared<MemoryStore>();
  const std::atomic<bool> stop = true;
  CHECK_FALSE(*build_tables(tie(), 4, {.tables = store}, {.stop = &stop}));
  CHECK(store->writes == 0);
}

}  // namespace
}  // namespace gamesolve::test
