#include <doctest/doctest.h>

#include <sstream>

#include "gamesolve/formats/notations/fen.hpp"
#include "gamesolve/games/checkers/checkers.hpp"
#include "gamesolve/games/checkers/hints.hpp"
#include "gamesolve/games/chess/chess.hpp"
#include "gamesolve/games/chess/hints.hpp"
#include "support/shared_data.hpp"
#include "tables/checks.hpp"
#include "tables/memory_store.hpp"

namespace gamesolve::test {
namespace {

/// Checkers without its own way to split moves.
struct PlainCheckers : checkers::Rules {
  struct Endgames : checkers::EndgameHints {
    static void split_moves() = delete;
  };
  static Endgames endgames() { return {}; }
};

std::map<std::string, TableTotals> totals_in(const TableStore& store) {
  std::map<std::string, TableTotals> totals;
  for (const StoredTable& table : *stored_tables(store)) totals[table.material] = *table.totals;
  return totals;
}

TEST_CASE("checkers' hints agree with its moves") {
  using checkers::EndgameHints;
  for (const Material material : EndgameHints::materials()) {
    check_hints<checkers::Hints>(material, 150);
  }
}

TEST_CASE("chess's hints agree with its moves") {
  for (const Material material : chess::EndgameHints::materials()) {
    const bool has_en_passant = chess::EndgameHints::material_name(material) == "KPvKP";
    check_hints<chess::Hints>(material, has_en_passant ? 40000 : 400);
  }
}

TEST_CASE("checkers' tables of up to four pieces") {
  const auto store = std::make_shared<MemoryStore>();
  REQUIRE(*build_tables(*checkers::game().start(), 4, {.threads = 3, .tables = store}));
  CHECK(store->files.size() == 41);
  for (const Material material : checkers::EndgameHints::materials()) {
    if (checkers::EndgameHints::pieces(material) > 4) continue;
    check_scores<checkers::Hints>(store, material, 5000);
  }

  // One thread, and playing every move, give the same bytes.
  const auto plain = std::make_shared<MemoryStore>();
  const PlainCheckers rules;
  const detail::TypedTablebaseRules<PlainCheckers> table_rules(rules);
  const Material goal = checkers::EndgameHints::material_of({1, 1, 0, 2});
  REQUIRE(*detail::TablebaseSet(table_rules, plain).store_all({goal}, {.memory = 1 << 30}, {}));
  CHECK(plain->files.contains("checkers-KMvKK"));
  for (const auto& [name, bytes] : plain->files) CHECK((store->files.at(name) == bytes));
}

TEST_CASE("checkers' tables have the published totals" * NeedsSharedData()) {
  const auto store = std::make_shared<MemoryStore>();
  REQUIRE(*build_tables(*checkers::game().start(), 4, {.threads = 2, .tables = store}));
  const auto totals = totals_in(*store);
  for (const std::string& line : shared_lines("checkers/endgame_classes.tsv")) {
    std::istringstream fields(line);
    checkers::ByGroup<int> sizes{};
    if (!(fields >> sizes[0] >> sizes[1] >> sizes[2] >> sizes[3])) continue;
    const Material material = checkers::EndgameHints::material_of(sizes);
    if (checkers::EndgameHints::pieces(material) > 4) continue;
    std::uint64_t positions = 0;
    std::string example;
    TableTotals known;
    fields >> positions >> known.wins >> known.ties >> known.losses >> known.longest_win >>
        example >> known.longest_loss;
    CHECK_MESSAGE(totals.at(checkers::EndgameHints::material_name(material)) == known, line);
  }
}

TEST_CASE("chess's longest mates") {
  const auto store = std::make_shared<MemoryStore>();
  Setup setup;
  REQUIRE(chess::read_fen({"8/8/8/8/8/7B/8/Nk5K w - - 0 1"}, setup));
  const SolverOptions options{.threads = 2, .tables = store};
  REQUIRE(*build_tables(chess::game().open(setup)->position, std::nullopt, options));
  REQUIRE(*build_tables(*chess::game().start(), 3, options));
  const auto totals = totals_in(*store);
  CHECK(totals.at("KQvK").longest_win == 2 * 10 - 1);
  CHECK(totals.at("KRvK").longest_win == 2 * 16 - 1);
  CHECK(totals.at("KPvK").longest_win == 2 * 28 - 1);
  CHECK(totals.at("KBNvK").longest_win == 2 * 33 - 1);
  CHECK(totals.at("KBvK").wins == 0);
  for (const Material material : chess::EndgameHints::materials()) {
    if (!totals.contains(chess::EndgameHints::material_name(material))) continue;
    check_scores<chess::Hints>(store, material, 10000);
  }
}

}  // namespace
}  // namespace gamesolve::test
