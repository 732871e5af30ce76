#include "gamesolve/cli/search_flags.hpp"

#include <algorithm>

#include "gamesolve/cli/progress.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/rules.hpp"
#include "gamesolve/formats/book_file.hpp"
#include "gamesolve/formats/table_cache.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;

Error not_for_mates(const GameInfo& info) {
  return usage_error("--mate is for games that end in mate, which " + info.name + " does not");
}

Result<void> read_resources(const Arguments& arguments, Search& search) {
  if (const auto seconds = arguments.quantity("time")) search.query.time.emplace(*seconds);
  search.options.memory = static_cast<std::size_t>(arguments.quantity("memory").value_or(0));
  const Result<int> threads = read_threads(arguments);
  if (!threads) return threads.error();
  search.options.threads = *threads;
  search.options.use_stored = !arguments.has("no-book");
  if (search.options.use_stored) search.options.tables = default_table_store();
  if (!arguments.has("book")) return {};
  if (arguments.has("no-book")) return usage_error("give --book or --no-book, not both");
  const auto book = load_book(arguments.text("book"));
  if (!book) return book.error();
  search.options.book = *book;
  return {};
}

}  // namespace

Flag search_flag(std::string name, std::string value, std::string help) {
  return {.name = std::move(name),
          .value = std::move(value),
          .help = std::move(help),
          .group = "Search"};
}

Flags resource_flags() {
  return {
      search_flag("time", "TIME", "Limit for each position: 500ms, 1.5s, 10m, 2h. None by default"),
      search_flag("memory", "SIZE",
                  "Cap on the search's tables: 512K, 64M, 2G. By default a quarter of what there "
                  "is, up to 1G"),
      search_flag("threads", "N", "All cores by default. With 1, a run repeats to the node")};
}

Flags book_flags() {
  return {search_flag("no-book", "",
                      "Use no opening book, and no table or guide kept by an earlier run"),
          search_flag("book", "FILE", "Use this opening book")};
}

Flags question_flags(const Catalog& catalog) {
  Flags flags = {search_flag("all", "", "Value every legal move"),
                 search_flag("weak", "", "Prove only win, tie or loss, which is faster")};
  const auto has_mates = [](const CatalogEntry* entry) { return entry->info().wins_are_mates; };
  if (std::ranges::any_of(catalog.entries(), has_mates)) {
    flags.push_back(
        search_flag("mate", "N", "Look for a mate in N moves: short for 2N-1 plies left"));
  }
  return flags;
}

Flags threat_flags(const Catalog& catalog) {
  const auto has_threats = [](const CatalogEntry* entry) { return entry->info().has_threats; };
  if (std::ranges::none_of(catalog.entries(), has_threats)) return {};
  Flag flag =
      search_flag("threats", "KIND", "Look only for a win by fours (VCF), or by threes too (VCT)");
  flag.choices = {"fours", "threes"};
  return {flag};
}

Flags estimate_flags() {
  return {
      search_flag("estimate", "", "Spend all the time on an estimate: 1s unless --time is given"),
      search_flag("no-estimate", "", "Spend none of it on one")};
}

Result<Estimating> read_estimating(const Arguments& arguments) {
  if (!arguments.has("estimate"))
    return arguments.has("no-estimate") ? Estimating::never : Estimating::if_stopped;
  if (arguments.has("no-estimate"))
    return usage_error("give --estimate or --no-estimate, not both");
  return Estimating::only;
}

Flags solo_flags(const Catalog& catalog) {
  Flags flags;
  for (const CatalogEntry* entry : catalog.entries()) {
    if (!entry->solo) continue;
    for (const OptionInfo& option : entry->solo->switches) {
      flags.push_back(search_flag(option.name, "", option.help + " (" + entry->info().name + ')'));
    }
  }
  return flags;
}

Result<Position> Search::posed(const Position& position) const {
  if (!mate) return position;
  if (!position.info().wins_are_mates) return not_for_mates(position.info());
  return position.with_plies_left(2 * *mate - 1);
}

Result<Search> read_search_flags(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  Search search;
  if (Result<void> read = read_resources(arguments, search); !read) return read.error();
  const Result<long long> mate = arguments.number("mate", 0, 1, max_plies_left / 2);
  if (!mate) return mate.error();
  if (*mate > 0) search.mate = static_cast<int>(*mate);
  if (search.mate && arguments.has("plies-left")) {
    return usage_error("give --mate or --plies-left, not both");
  }
  search.query.weak = arguments.has("weak");
  search.query.all = arguments.has("all");
  if (arguments.has("threats")) {
    for (const std::string other : {"estimate", "tree"}) {
      if (arguments.has(other)) return usage_error("give --threats or --" + other + ", not both");
    }
    search.query.threats = arguments.text("threats") == "fours" ? Threats::fours : Threats::threes;
  }
  search.query.stop = &platform::interrupted();
  const std::string remedy =
      search.options.use_stored ? ". `tables build` can store it beforehand" : "";
  search.query.warn = [&invocation, remedy](const std::string& message) {
    invocation.warn_at_once(message + remedy);
  };
  if (invocation.shows_progress()) {
    search.query.progress = [&invocation](const Progress& progress) {
      if (progress.seconds >= 0.5) invocation.show_progress(progress_line(progress));
    };
  }
  return search;
}

Result<SoloQuery> solo_query(const Invocation& invocation, const Search& search,
                             const SoloGame& game) {
  if (search.mate) return not_for_mates(game.info);
  if (search.query.threats != Threats::any) return usage_error("--threats is for five in a row");
  SoloQuery query{invocation.report_form(), search.query, search.options, {}};
  for (const OptionInfo& option : game.switches) {
    if (invocation.arguments.has(option.name)) query.switches.push_back(option.name);
  }
  return query;
}

Result<Report> solve_solo(const SoloPosition& position, const SoloQuery& query) {
  const Result<SoloSolution> solution = position.problem().solve(query.request());
  if (!solution) return position.placed(solution.error());
  return position.report(*solution, query.form);
}

Result<int> read_threads(const Arguments& arguments) {
  const Result<long long> threads = arguments.number("threads", 0, 1, 1024);
  if (!threads) return threads.error();
  return static_cast<int>(*threads);
}

Result<std::uint64_t> read_seed(const Arguments& arguments, std::uint64_t fallback) {
  if (!arguments.has("seed")) return fallback;
  const std::string text = arguments.text("seed");
  if (const auto seed = parse_integer<std::uint64_t>(text)) return *seed;
  return usage_error("--seed takes a whole number that is not negative, not " + in_quotes(text));
}

}  // namespace gamesolve::cli
