#include <fmt/core.h>

#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/invocation.hpp"
#include "gamesolve/core/embedded.hpp"
#include "gamesolve/formats/game_file/saved_game.hpp"
#include "gamesolve/formats/text/json_document.hpp"
#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/platform/process.hpp"

GAMESOLVE_EMBEDDED(bench_jsonl)

namespace gamesolve::cli {
namespace {

/// Fixed, since the size of the table shapes the search.
constexpr std::size_t bench_memory = std::size_t{256} << 20;
constexpr int bench_depth = 9;
constexpr std::uint64_t nodes_for_unlisted_games = 1'000'000;

struct BenchCase {
  detail::SavedGame game;
  std::string covers;
  std::string ask;  ///< `exact`, `weak`, `all`, `book`, `estimate` or `bounded`
};

struct BenchRun {
  std::uint64_t nodes = 0;
  std::string answer;
};

/// The listed positions of the catalog's games, then the start of each game that has none listed.
Result<std::vector<BenchCase>> bench_cases(const Catalog& catalog) {
  std::vector<BenchCase> cases;
  std::string_view rest(reinterpret_cast<const char*>(bench_jsonl().data()), bench_jsonl().size());
  while (!rest.empty()) {
    const Result<detail::JsonValue> row = detail::read_json(detail::take_line(rest));
    if (!row) return row.error();
    // The catalog may lack the game, or have another of that name.
    Result<detail::SavedGame> game = detail::read_saved_json(catalog, *row->find("start"));
    if (game)
      cases.push_back({*std::move(game), row->find("covers")->text, row->find("ask")->text});
  }
  for (const CatalogEntry* entry : catalog.entries()) {
    const auto is_of_game = [&](const BenchCase& one) { return one.game.entry == entry; };
    if (!entry->game || std::ranges::any_of(cases, is_of_game)) continue;
    Result<detail::SavedGame> game = detail::open_setup(*entry, {.game = entry->info().name});
    if (!game) return game.error();
    cases.push_back({*std::move(game), "the start", "bounded"});
  }
  return cases;
}

Result<BenchRun> run_case(const BenchCase& one) {
  const SolverOptions options{
      .memory = bench_memory, .threads = 1, .use_stored = one.ask == "book"};
  Query query{.weak = one.ask == "weak",
              .all = one.ask == "all",
              .best_line = false,
              .stop = &platform::interrupted()};
  if (one.ask == "bounded") query.max_nodes = nodes_for_unlisted_games;
  if (one.game.solo) {
    const Result<Report> report = one.game.solo->solve({.limits = query, .resources = options});
    if (!report) return report.error();
    return BenchRun{report->nodes, report->exact ? "exact" : "not exact"};
  }
  Solver solver(options);
  const Position& position = one.game.record->position;
  if (one.ask == "estimate") {
    query.depth = bench_depth;
    const auto estimates = solver.estimate(position, query);
    if (!estimates) return estimates.error();
    return BenchRun{estimates->front().nodes, estimates->front().move};
  }
  const Result<Solution> solution = solver.solve(position, query);
  if (!solution) return solution.error();
  return BenchRun{solution->nodes, solution->best_move.value_or("unknown")};
}

Result<void> bench(Invocation& invocation) {
  const Result<std::vector<BenchCase>> cases = bench_cases(invocation.catalog);
  if (!cases) return cases.error();
  const bool as_json = invocation.form() == Form::json;
  const Limits clock;
  std::uint64_t total = 0;
  detail::Json positions = detail::Json::array();
  for (const BenchCase& one : *cases) {
    const Result<BenchRun> run = run_case(one);
    if (!run) return run.error();
    if (invocation.should_stop()) return {};
    total += run->nodes;
    const std::string& game = one.game.entry->info().name;
    positions.push_back(
        {{"game", game}, {"covers", one.covers}, {"answer", run->answer}, {"nodes", run->nodes}});
    if (as_json) continue;
    invocation.print_line(
        fmt::format("{:<12}{:<34}{:<8}{:>10}", game, one.covers, run->answer, run->nodes));
    invocation.flush();
  }
  const Seconds seconds = clock.elapsed();
  invocation.print_line(
      as_json ? detail::json_text(
                    {{"positions", positions}, {"seconds", seconds.count()}, {"nodes", total}})
              : fmt::format("seconds: {:.2f}\nnodes: {}", seconds.count(), total));
  return {};
}

}  // namespace

Command bench_command(const Catalog& /*catalog*/) {
  return {.name = "bench",
          .summary = "Solve a fixed set on one thread; its node total is the search's signature",
          .flags = {output_flags({Form::json})},
          .examples = {"bench"},
          .run = bench};
}

}  // namespace gamesolve::cli
