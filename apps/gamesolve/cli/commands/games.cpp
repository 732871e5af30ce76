#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/help/help_text.hpp"
#include "gamesolve/cli/help/wording.hpp"
#include "gamesolve/cli/invocation.hpp"
#include "gamesolve/formats/text/json_document.hpp"
#include "gamesolve/formats/text/text.hpp"

namespace gamesolve::cli {
namespace {

/// Under the default options.
std::vector<std::string> hints_of(const CatalogEntry& entry) {
  const Result<Position> start = entry.game ? entry.game->start() : Error{};
  if (!start) return {};
  const std::vector<std::string_view> hints = start->hints();
  return {hints.begin(), hints.end()};
}

std::string game_json(const CatalogEntry& entry) {
  const GameInfo& info = entry.info();
  const NotationExamples examples = examples_of(entry);
  detail::Json options = detail::Json::array();
  for (const OptionInfo& option : info.options) {
    options.push_back({{"name", option.name}, {"help", option.help}, {"example", option.example}});
  }
  return detail::json_text({{"game", info.name},
                            {"summary", info.summary},
                            {"players", entry.game ? 2 : 1},
                            {"options", options},
                            {"position_example", examples.position},
                            {"move_example", examples.move},
                            {"hints", hints_of(entry)}});
}

Result<void> list_games(Invocation& invocation) {
  std::vector<const CatalogEntry*> entries = invocation.catalog.entries();
  for (const std::string& name : invocation.arguments.operands) {
    const auto entry = invocation.catalog.find(name);
    if (!entry) return usage_error(entry.error().message);
    entries = {*entry};
  }
  for (const CatalogEntry* entry : entries) {
    if (invocation.form() == Form::json) {
      invocation.print_line(game_json(*entry));
    } else {
      invocation.print((entry == entries.front() ? "" : "\n") + help_text(*entry));
      if (invocation.arguments.operands.empty() || !entry->game) continue;
      const std::vector<std::string> hints = hints_of(*entry);
      invocation.print_line("\nSearch hints: " +
                            (hints.empty() ? "none" : detail::joined(hints, " ")));
    }
  }
  return {};
}

}  // namespace

Command games_command(const Catalog& /*catalog*/) {
  return {.name = "games",
          .summary = "List the games, their options and an example of each notation",
          .operands = {"[GAME]", "With a GAME, only that one.", 0, 1},
          .flags = {output_flags({Form::json})},
          .examples = {"games", "games {game}"},
          .run = list_games};
}

}  // namespace gamesolve::cli
