#include "gamesolve/cli/search_flags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "gamesolve/core/ascii.hpp"
#include "gamesolve/core/rules.hpp"
#include "gamesolve/formats/book_file.hpp"
#include "gamesolve/formats/table_cache.hpp"
#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::cli {
namespace {

using namespace detail;
using Units = std::initializer_list<std::pair<std::string_view, double>>;

/// A number that is not negative, times its unit.
std::optional<double> parse_quantity(std::string_view text, Units units) {
  double number = 0;
  const char* last = text.data() + text.size();
  const auto [end, problem] = std::from_chars(text.data(), last, number, std::chars_format::fixed);
  if (problem != std::errc{} || !(number >= 0 && number < 1e18)) return std::nullopt;
  for (const auto& [unit, factor] : units) {
    if (same_letters(trim({end, last}), unit)) return number * factor;
  }
  return std::nullopt;
}

Flags in_search_group(Flags flags) {
  for (Flag& flag : flags) flag.group = "Search";
  return flags;
}

std::string progress_line(const Progress& progress) {
  if (!progress.task.empty()) {
    return fmt::format("{} {} {:.0f} s", progress.task, progress_bar(progress.fraction),
                       progress.seconds);
  }
  const auto millions = static_cast<double>(progress.nodes) / 1e6;
  std::string line = fmt::format("{:.0f} s, {:.1f} M nodes, {:.1f} M nodes/s", progress.seconds,
                                 millions, millions / progress.seconds);
  const auto [lower, upper] = progress.bounds;
  if (upper - lower < max_score) line += fmt::format(", score from {} to {}", lower, upper);
  return line;
}

Result<void> read_resources(const Arguments& arguments, Search& search) {
  if (arguments.has("time")) {
    search.query.time = parse_duration(arguments.text("time"));
    if (!search.query.time) {
      return usage_error("--time takes a time such as 500ms, 1.5s, 10m or 2h, not " +
                         in_quotes(arguments.text("time")));
    }
  }
  if (arguments.has("memory")) {
    search.options.memory = parse_bytes(arguments.text("memory")).value_or(0);
    if (search.options.memory < 1024) {
      return usage_error("--memory takes a size of at least 1K, such as 64M or 2G, not " +
                         in_quotes(arguments.text("memory")));
    }
  }
  const Result<long long> threads = arguments.number("threads", 0, 1, 1024);
  if (!threads) return threads.error();
  search.options.threads = static_cast<int>(*threads);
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

Flags resource_flags() {
  return in_search_group({
      {"time", "TIME", "Limit for each position: 500ms, 1.5s, 10m, 2h. None by default"},
      {"memory", "SIZE", "Cap on the search's tables: 512K, 64M, 2G"},
      {"threads", "N", "All cores by default. With 1, a run repeats to the node"},
      {"no-book", "", "Use no opening book and no table saved by an earlier run"},
      {"book", "FILE", "Use this opening book"},
  });
}

Flags question_flags(const Catalog& catalog) {
  Flags flags = {{"all", "", "Value every legal move"},
                 {"weak", "", "Prove only win, tie or loss, which is faster"}};
  for (const CatalogEntry* entry : catalog.entries()) {
    if (entry->info().wins_are_mates) {
      flags.push_back({"mate", "N", "Look for a mate in N moves: short for 2N-1 plies left"});
    }
    if (!entry->solo) continue;
    for (const OptionInfo& option : entry->solo->switches) {
      flags.push_back({option.name, "", option.help + " (" + entry->info().name + ')'});
    }
  }
  return in_search_group(flags);
}

Result<Position> Search::posed(const Position& position) const {
  if (!mate) return position;
  if (!position.info().wins_are_mates) {
    return usage_error("--mate is for games that end in mate, which " + position.info().name +
                       " does not");
  }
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
  search.query.stop = &platform::interrupted();
  if (invocation.shows_progress()) {
    search.query.progress = [&invocation](const Progress& progress) {
      if (progress.seconds >= 0.5) invocation.show_progress(progress_line(progress));
    };
  }
  return search;
}

SoloQuery solo_query(const Invocation& invocation, const Search& search, const SoloGame& game) {
  SoloQuery query{invocation.report_form(), search.query, search.options, {}};
  for (const OptionInfo& option : game.switches) {
    if (invocation.arguments.has(option.name)) query.switches.push_back(option.name);
  }
  return query;
}

std::optional<std::chrono::duration<double>> parse_duration(std::string_view text) {
  // The clocks count nanoseconds in 64 bits, which last for 292 years.
  constexpr double longest = 3e9;
  const auto seconds =
      parse_quantity(text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}});
  if (!seconds) return std::nullopt;
  return std::chrono::duration<double>(std::min(*seconds, longest));
}

std::optional<std::size_t> parse_bytes(std::string_view text) {
  for (const std::string_view suffix : {"iB", "B"}) {
    if (text.size() > suffix.size() &&
        same_letters(text.substr(text.size() - suffix.size()), suffix)) {
      text.remove_suffix(suffix.size());
      break;
    }
  }
  const auto bytes =
      parse_quantity(text, {{"", 1}, {"K", 0x1p10}, {"M", 0x1p20}, {"G", 0x1p30}, {"T", 0x1p40}});
  if (!bytes || *bytes > 0x1p60) return std::nullopt;
  return static_cast<std::size_t>(*bytes);
}

std::string progress_bar(double fraction) {
  constexpr int width = 20;
  const int percent = static_cast<int>(std::clamp(fraction, 0.0, 1.0) * 100);
  const int done = percent * width / 100;
  return '[' + std::string(done, '#') + std::string(width - done, '-') + "] " +
         std::to_string(percent) + '%';
}

}  // namespace gamesolve::cli
