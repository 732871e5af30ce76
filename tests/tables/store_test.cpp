#include <doctest/doctest.h>
#include <future>

#include "gamesolve/analysis/memory_shares.hpp"
#include "gamesolve/formats/notations/pdn_fen.hpp"
#include "gamesolve/games/checkers/checkers.hpp"
#include "gamesolve/games/checkers/hints.hpp"
#include "gamesolve/search/tables.hpp"
#include "gamesolve/tablebase/prober.hpp"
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
  for (const StoredTable& table : *stored_tables(*store)) total += table.totals->positions();
  CHECK(total > 190'000);
}

TEST_CASE("a build that is stopped stores nothing") {
  const auto store = std::make_shared<MemoryStore>();
  const std::atomic<bool> stop = true;
  CHECK_FALSE(*build_tables(tie(), 4, {.tables = store}, {.stop = &stop}));
  CHECK(store->writes == 0);
}

TEST_CASE("a search says which cap a table needs, and that cap is enough") {
  for (const bool stored : {false, true}) {
    const auto store = [&] { return stored ? std::make_shared<MemoryStore>() : nullptr; };
    std::vector<std::string> warnings;
    const Query query{.max_nodes = 200'000,
                      .warn = [&](const std::string& message) { warnings.push_back(message); }};
    CHECK_FALSE(
        Solver({.memory = 500'000, .threads = 1, .tables = store()}).solve(tie(), query)->exact);
    REQUIRE(warnings.size() == 1);
    const std::string lead = "building the endgame table checkers-KKvKK needs a memory cap of ";
    REQUIRE(warnings[0].starts_with(lead));
    const std::size_t cap = std::stoul(warnings[0].substr(lead.size())) << 20;
    CHECK(Solver({.memory = cap, .threads = 1, .tables = store()}).solve(tie(), query)->exact);
    CHECK(warnings.size() == 1);
  }
}

TEST_CASE("threads that want the same tables build each once") {
  const auto store = std::make_shared<MemoryStore>();
  const Position position = tie();
  const auto solve = [&] { return Solver({.threads = 1, .tables = store}).solve(position)->exact; };
  std::array<std::future<bool>, 4> answers;
  for (auto& answer : answers) answer = std::async(std::launch::async, solve);
  for (auto& answer : answers) CHECK(answer.get());
  CHECK((store->files == filled_store()->files));
  CHECK(store->writes == std::ssize(store->files));
}

TEST_CASE("a solver without a store takes the tables that another holds") {
  const checkers::Hints rules;
  const detail::TypedTablebaseRules<checkers::Hints> tablebase_rules(rules);
  const Material kings = checkers::EndgameHints::material_of({0, 2, 0, 1});
  detail::TablebaseSet first(tablebase_rules, nullptr);
  detail::TablebaseSet second(tablebase_rules, nullptr);
  for (auto* tables : {&first, &second})
    REQUIRE(*tables->store_all({kings}, {.memory = 1 << 30}, {}));
  CHECK(first.find(kings)->whole() == second.find(kings)->whole());
}

TEST_CASE("a build that is stopped again and again goes on from where it was") {
  const checkers::Hints rules;
  const detail::TypedTablebaseRules<checkers::Hints> tablebase_rules(rules);
  const auto store = std::make_shared<MemoryStore>();
  detail::TablebaseSet tables(tablebase_rules, store);
  const Material goal = checkers::EndgameHints::material_of({0, 2, 0, 2});
  int runs = 0;
  for (bool done = false; !done; ++runs) {
    REQUIRE(runs < 1000);
    int asked = 0;
    const Effort effort{
        .memory = 1 << 30, .threads = 1 + runs % 2, .stop = [&] { return ++asked > 8; }};
    done = *tables.store_all({goal}, effort, {});
  }
  CHECK(runs > 20);
  CHECK((store->files == filled_store()->files));
}

/// Builds two kings against two in a store that has the smaller tables, until it is told to stop.
struct KingsBuild {
  static constexpr const char* half_built = "half.checkers.KKvKK";

  KingsBuild() { store->files.erase("checkers-KKvKK"); }

  /// Gives the number of steps that it took.
  int run(const std::function<bool(int)>& stop, std::optional<Seconds> save_every = {},
          int threads = 1) const {
    const checkers::Hints rules;
    const detail::TypedTablebaseRules<checkers::Hints> tablebase_rules(rules);
    int steps = 0;
    const Effort effort{
        .memory = 1 << 30, .threads = threads, .stop = [&] { return stop(++steps); }};
    REQUIRE(detail::TablebaseSet(tablebase_rules, store)
                .store_all({checkers::EndgameHints::material_of({0, 2, 0, 2})}, effort, {},
                           save_every));
    return steps;
  }
  int finish() const {
    const int steps = run([](int /*step*/) { return false; });
    CHECK((store->files == filled_store()->files));
    return steps;
  }

  Store store = filled_store();
};

TEST_CASE("a half-built table goes on in another process, from wherever it was stopped") {
  const KingsBuild build;
  int runs = 0;
  for (; !build.store->files.contains("checkers-KKvKK"); ++runs) {
    REQUIRE(runs < 1000);
    build.run([](int step) { return step > 8; }, {}, 1 + runs % 2);
  }
  CHECK(runs > 20);
  CHECK((build.store->files == filled_store()->files));
}

TEST_CASE("a half-built table is stored on a timer, and is never believed if it is damaged") {
  const int whole = KingsBuild().finish();
  // What a kill would leave, late in the build.
  std::vector<std::byte> saved;
  const KingsBuild killed;
  killed.run(
      [&](int /*step*/) {
        const auto file = killed.store->files.find(KingsBuild::half_built);
        if (file != killed.store->files.end()) saved = file->second;
        return false;
      },
      Seconds(0));
  CHECK((killed.store->files == filled_store()->files));
  REQUIRE_FALSE(saved.empty());

  const auto steps_from = [](const std::vector<std::byte>& bytes) {
    const KingsBuild build;
    build.store->files[KingsBuild::half_built] = bytes;
    CHECK(half_built_tables(*build.store)->at(0).material == "KKvKK");
    return build.finish();
  };
  CHECK(steps_from(saved) < whole);
  for (const std::size_t at :
       {std::size_t{8}, std::size_t{12}, std::size_t{24}, saved.size() / 4, saved.size() - 1}) {
    std::vector<std::byte> spoilt = saved;
    spoilt[at] ^= std::byte{1};
    CHECK(steps_from(spoilt) == whole);
  }
  saved.pop_back();
  CHECK(steps_from(saved) == whole);
}

TEST_CASE("solvers that divide the memory build whatever one with all of it could") {
  const std::array positions = {tie(), position_of("B:WK28,K32:BK1,5"),
                                position_of("B:WK28,K32:BK1,K2"), position_of("W:WK28,32:BK1,K5")};
  for (const Store& store : {Store(), std::make_shared<MemoryStore>()}) {
    const SolverOptions share =
        detail::share_of({.memory = store ? 4U << 20 : 6U << 20, .tables = store}, 16);
    const auto solve = [&](const Position& position) {
      return Solver(share).solve(position, {.best_line = false, .max_nodes = 2'000'000})->exact;
    };
    std::vector<std::future<bool>> answers;
    answers.reserve(positions.size());
    for (const Position& position : positions)
      answers.push_back(std::async(std::launch::async, solve, position));
    for (auto& answer : answers) CHECK(answer.get());
    CHECK(share.table_memory->held() == 0);
  }
}

TEST_CASE("threads read the right codes from a cache of a few blocks, which is emptied meanwhile") {
  const checkers::Hints rules;
  const detail::TypedTablebaseRules<checkers::Hints> tablebase_rules(rules);
  const auto kings = tablebase_rules.describe(checkers::EndgameHints::material_of({0, 2, 0, 2}));
  const Store store = filled_store();
  CHECK(store->files.at(kings.name).size() < kings.size / 2);
  const auto file = detail::TablebaseFile::open(*store, kings, tablebase_rules.version());
  std::vector<std::byte> truth(kings.size);
  REQUIRE(file->read(0, detail::blocks_in(kings.size), truth.data()));

  detail::TablebaseMemory memory;
  detail::BlockCache cache(memory);
  cache.allow(4 * detail::block_size);
  const detail::Tablebase table(kings, *file, memory, cache);
  const auto count_wrong = [&](int seed) {
    Random random(seed);
    int wrong = 0;
    for (int probe = 0; probe < 40'000; ++probe) {
      const std::size_t index =
          probe / 1000 * detail::block_size + random.below(4 * detail::block_size);
      wrong += int{table.at(index) != static_cast<detail::Code>(truth[index])};
      if (probe % 5000 == 4999) cache.clear();
    }
    return wrong;
  };
  store->bytes_read = 0;
  CHECK(count_wrong(1) == 0);
  CHECK(store->bytes_read < 100 * detail::block_size);
  auto other = std::async(std::launch::async, count_wrong, 2);
  CHECK(count_wrong(3) + other.get() == 0);
}

}  // namespace
}  // namespace gamesolve::test
