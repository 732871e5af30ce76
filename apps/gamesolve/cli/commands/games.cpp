#include "gamesolve/cli/commands.hpp"
#include "gamesolve/cli/help/help_text.hpp"
#include "gamesolve/cli/help/wording.hpp"
#include "gamesolve/cli/invocation.hpp"

namespace gamesolve::cli {
namespace {

std::string game_json(const CatalogEntry& entry) {
  const GameInfo& info = entry.info();
  const NotationExamples examples = examples_of(entry);
  std::string text;
  detail::JsonWriter json(text);
  json.begin_object().field("game", info.name).field("summary", info.summary);
  json.field("players", entry.game ? 2 : 1).key("options").begin_array();
  for (const OptionInfo& option : info.options) {
    json.begin_object().field("name", option.name).field("help", option.help);
    json.field("example", option.example).end_object();
  }
  json.end_array().field("position_example", examples.position);
  json.field("move_example", examples.move).end_object();
  return text;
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
