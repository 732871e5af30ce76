#include "gamesolve/search/tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gamesolve/cli/checkpointing.hpp"
#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/input.hpp"
#include "gamesolve/cli/search_flags.hpp"
#include "gamesolve/core/ascii.hpp"
#include "gamesolve/formats/table_cache.hpp"
#include "gamesolve/formats/text/escape.hpp"
#include "gamesolve/formats/text/json_document.hpp"
#include "gamesolve/formats/text/text.hpp"
#include "gamesolve/platform/process.hpp"

namespace gamesolve::cli {
namespace {

using Tables = std::vector<StoredTable>;
using Listing = Result<Tables> (*)(const TableStore&);

Result<std::shared_ptr<TableStore>> open_store() {
  if (auto store = default_table_store()) return store;
  return Error{"there is no place for tables: set XDG_CACHE_HOME or HOME", {}, Fault::system};
}

/// Those of one game, or of all if the name is empty.
Result<Tables> tables_of(const std::string& game, Listing listing = stored_tables) {
  const auto store = open_store();
  if (!store) return store.error();
  Result<Tables> tables = listing(**store);
  if (tables && !game.empty()) {
    std::erase_if(*tables, [&](const StoredTable& table) { return table.game != game; });
  }
  return tables;
}

/// The tables that `[GAME [TABLE...]]` names. `--game` may stand for GAME.
Result<Tables> named_tables(const Invocation& invocation, Listing listing = stored_tables) {
  std::vector<std::string> words = invocation.arguments.operands;
  if (invocation.arguments.has("game"))
    words.insert(words.begin(), invocation.arguments.text("game"));
  if (words.empty()) return tables_of("", listing);
  const auto entry = invocation.catalog.find(words[0]);
  if (!entry) return usage_error(entry.error().message);
  Result<Tables> tables = tables_of((*entry)->info().name, listing);
  if (!tables || words.size() == 1) return tables;
  // Half-built tables go only with the whole game.
  if (listing == half_built_tables) return Tables();
  Tables chosen;
  for (const std::string& word : std::span(words).subspan(1)) {
    const auto found = std::ranges::find_if(*tables, [&](const StoredTable& table) {
      return detail::same_letters(table.material, word);
    });
    if (found == tables->end()) return Error{"no table " + detail::in_quotes(word) + " is stored"};
    chosen.push_back(*found);
  }
  return chosen;
}

std::string amount(const Tables& tables) {
  std::uint64_t bytes = 0;
  for (const StoredTable& table : tables) bytes += table.bytes;
  return fmt::format("{} ({:.1f} MiB)", detail::counted(std::ssize(tables), "table"),
                     static_cast<double>(bytes) / (1 << 20));
}

void print_json(Invocation& invocation, const Tables& tables) {
  using detail::Json;
  const auto plies = [](int count) { return count < 0 ? Json() : Json(count); };
  for (const StoredTable& table : tables) {
    Json row = {{"game", table.game},
                {"table", table.material},
                {"bytes", table.bytes},
                {"damaged", !table.totals}};
    if (const auto& totals = table.totals) {
      row.update({{"pieces", table.pieces},
                  {"positions", totals->positions()},
                  {"wins", totals->wins},
                  {"ties", totals->ties},
                  {"losses", totals->losses},
                  {"longest_win", plies(totals->longest_win)},
                  {"longest_loss", plies(totals->longest_loss)}});
    }
    invocation.print_line(detail::json_text(row));
  }
}

std::string row_of(const StoredTable& table) {
  using detail::with_commas;
  // The names are those of files, which anyone may have put there.
  const std::string name =
      fmt::format("{:<10}{:<9}", detail::printable(table.game), detail::printable(table.material));
  const auto& totals = table.totals;
  if (!totals) return name + "damaged; it is rebuilt when needed\n";
  return fmt::format(
      "{}{:>13}{:>13}{:>13}{:>13}\n", name, with_commas(totals->wins), with_commas(totals->ties),
      with_commas(totals->losses),
      totals->longest_win < 0 ? "-" : detail::counted(totals->longest_win, "ply", "plies"));
}

std::string place() {
  return detail::printable(platform::cache_directory().value_or(""));
}

Result<void> list_tables(Invocation& invocation) {
  const auto tables = named_tables(invocation);
  if (!tables) return tables.error();
  if (invocation.form() == Form::json) {
    print_json(invocation, *tables);
    return {};
  }
  if (!tables->empty()) {
    invocation.print(fmt::format("{:<10}{:<9}{:>13}{:>13}{:>13}{:>13}\n", "game", "table", "wins",
                                 "ties", "losses", "longest win"));
  }
  for (const StoredTable& table : *tables) invocation.print(row_of(table));
  invocation.print(amount(*tables) + " in " + place() + '\n');
  if (const auto begun = named_tables(invocation, half_built_tables); begun && !begun->empty())
    invocation.print("Half built: " + amount(*begun) + '\n');
  return {};
}

Result<void> build_missing(Invocation& invocation) {
  const auto search = read_search_flags(invocation);
  if (!search) return search.error();
  const auto asked = invocation.arguments.number("pieces", 0, 2, 64);
  if (!asked) return asked.error();
  const auto store = open_store();
  if (!store) return store.error();
  const std::optional<Input> input = load_game_or_file(invocation);
  if (!input) return {};
  const std::string& game = input->entry->info().name;
  const auto reach = input->record ? table_reach(input->record->position) : std::nullopt;
  if (!reach) return usage_error(game + " has no endgame tables");

  std::optional<int> pieces;
  if (input->path.empty() && !invocation.arguments.has("position")) pieces = reach->usual;
  if (invocation.arguments.has("pieces")) pieces = static_cast<int>(*asked);
  SolverOptions options = search->options;
  options.tables = *store;
  Query query = search->query;
  query.checkpoint_every = checkpoint_interval(invocation.arguments);
  platform::handle_termination();
  const Result<bool> whole = build_tables(input->record->position, pieces, options, query);
  invocation.clear_progress();
  if (!whole) return whole.error();
  if (!*whole) {
    invocation.note_inexact();
    invocation.say("Stopped early. The work so far is kept; the same command builds the rest.");
  }
  const auto tables = tables_of(game);
  if (!tables) return tables.error();
  if (invocation.form() == Form::json) {
    print_json(invocation, *tables);
  } else {
    invocation.print(game + " has " + amount(*tables) + " in " + place() + '\n');
  }
  return {};
}

Result<void> remove_tables(Invocation& invocation) {
  const bool named = !invocation.arguments.operands.empty() || invocation.arguments.has("game");
  if (!named && !invocation.arguments.has("all")) {
    return usage_error("name the game whose tables to remove, or give --all");
  }
  const auto tables = named_tables(invocation);
  if (!tables) return tables.error();
  const std::shared_ptr<TableStore> store = default_table_store();
  Result<Tables> all = named_tables(invocation, half_built_tables);
  if (!all) return all.error();
  all->insert(all->end(), tables->begin(), tables->end());
  for (const StoredTable& table : *all) {
    if (auto removed = store->remove(table.name); !removed) return removed;
  }
  if (invocation.form() == Form::json) {
    print_json(invocation, *tables);
  } else {
    invocation.print("Removed " + amount(*all) + " from " + place() + '\n');
  }
  return {};
}

}  // namespace

Command tables_command(const Catalog& catalog) {
  const Flags output = output_flags({Form::json});
  const Flag game{"game", "GAME", "Only this game's tables"};
  const Operands names{"[GAME [TABLE...]]", "A game, and perhaps some of its tables.", 0,
                       Operands::many};
  const Flags limits = {
      search_flag("time", "TIME",
                  "Stop after so long: 500ms, 1.5s, 10m, 2h. The work so far is kept"),
      search_flag("checkpoint-every", "TIME",
                  "The time between saves of a half-built table. 10s by default"),
      search_flag("memory", "SIZE",
                  "Cap on the tables in hand: 64M, 2G. By default half of what there is"),
      search_flag("threads", "N", "All cores by default")};
  return {.name = "tables",
          .summary = "List, build and remove endgame tables",
          .operands = {"", "With no COMMAND, it lists them."},
          .subcommands =
              {
                  {.name = "list",
                   .summary = "List the stored tables, with their wins, ties and losses",
                   .operands = names,
                   .flags = {{game}, output},
                   .examples = {"tables list"},
                   .run = list_tables},
                  {.name = "build",
                   .summary = "Build the tables that are missing or damaged",
                   .operands = {"GAME|FILE",
                                "All of a game's tables, or those that a position needs.", 0, 1},
                   .flags = {{{"pieces", "N", "Every table of up to N pieces"}},
                             input_flags(catalog, Games::for_two),
                             limits,
                             output},
                   .examples = {"tables build endgame.game"},
                   .run = build_missing},
                  {.name = "remove",
                   .summary = "Remove stored tables",
                   .operands = names,
                   .flags = {{game, {"all", "", "Every game's tables"}}, output},
                   .examples = {"tables remove --all"},
                   .run = remove_tables},
              },
          .default_subcommand = "list"};
}

}  // namespace gamesolve::cli
